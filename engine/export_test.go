package engine

import "math"

// ShareAllWork makes even the smallest rounds parallel and the smallest recursions partitioned,
// and sweeps before each stratum.
func (d *Database) ShareAllWork() {
	d.thresholds.parallelWork, d.thresholds.partitions, d.thresholds.sweepRows = 0, 2, 0
}

// AlwaysUseSets makes the database use sets wherever it can, split rules at every chance, and collect unused sets at once.
func (d *Database) AlwaysUseSets() {
	d.thresholds.setWork, d.thresholds.setSlack, d.thresholds.historyRows = 0, 0, 0
}

// NeverUseSets makes the database derive everything row by row.
func (d *Database) NeverUseSets() { d.thresholds.setWork = math.Inf(1) }

// BeForgetful sets Options.Forgetful.
func (d *Database) BeForgetful() { d.options.Forgetful = true }
