package rules

import _ "embed" // for the snapshot

// snapshot spares each run the parsing of the built-in packs, which takes far longer than a small module does.
//
//go:generate go test . -run TestSnapshotIsCurrent -update-snapshot
//go:embed parsed.bin
var snapshot string

// Snapshot returns the trees of the built-in packs' files. It implements engine.Preparsed.
func (Library) Snapshot() string { return snapshot }
