// Package columns has the one type for a set of a relation's columns.
package columns

import "math/bits"

// Max is the widest relation: a set of columns is one machine word.
const Max = 64

// Set is a set of column numbers.
type Set uint64

// All returns the columns of a relation of some width.
func All(width int) Set { return 1<<width - 1 }

// Of returns the set of some columns.
func Of(list []int) (s Set) {
	for _, column := range list {
		s |= 1 << column
	}
	return s
}

// Has reports whether a column is in the set.
func (s Set) Has(column int) bool { return s>>column&1 != 0 }

// Within reports whether every column is in another set too.
func (s Set) Within(other Set) bool { return s&^other == 0 }

// Len returns the number of columns.
func (s Set) Len() int { return bits.OnesCount64(uint64(s)) }

// List returns the columns in rising order.
func (s Set) List() []int {
	list := make([]int, 0, s.Len())
	for ; s != 0; s &= s - 1 {
		list = append(list, bits.TrailingZeros64(uint64(s)))
	}
	return list
}

var rising = All(Max).List()

// First lists the numbers below n, which may be more than Max. The caller must not change them.
func First(n int) []int {
	list := rising[:min(n, Max):min(n, Max)]
	for len(list) < n {
		list = append(list, len(list))
	}
	return list
}
