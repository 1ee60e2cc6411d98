package engine

// ShareAllWork makes even the smallest rounds parallel and the smallest recursions partitioned,
// and sweeps before each stratum.
func (d *Database) ShareAllWork() {
	d.thresholds = thresholds{parallelWork: 0, partitions: 2, sweepRows: 0}
}
