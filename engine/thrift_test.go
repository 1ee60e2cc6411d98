package engine

import "math"

// AlwaysLimit makes the database derive a part of a relation wherever it can, however little that saves.
func (d *Database) AlwaysLimit() {
	d.thrift = thrift{share: math.MaxFloat32, keyCost: 1, pointedRows: 100}
}
