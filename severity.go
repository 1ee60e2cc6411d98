package irdl

import "slices"

// Severity is how grave a finding is.
type Severity string

// The severities.
const (
	Note    Severity = "note"
	Warning Severity = "warning"
	Error   Severity = "error"
)

// Severities lists them from the least to the gravest.
var Severities = []Severity{Note, Warning, Error}

// AtLeast reports whether a severity is as grave as another.
func (s Severity) AtLeast(other Severity) bool {
	return slices.Index(Severities, s) >= slices.Index(Severities, other)
}
