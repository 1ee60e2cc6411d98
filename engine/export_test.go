package engine

// ShareAllWork makes even the smallest rounds parallel and the smallest recursions partitioned.
func (d *Database) ShareAllWork() { d.thresholds = thresholds{parallelWork: 0, partitions: 2} }
