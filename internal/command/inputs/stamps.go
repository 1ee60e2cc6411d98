package inputs

import (
	"os"
	"slices"
)

// Stamps tell whether the files of a list have changed. They have nil for a module that is compiled, or whose file is gone.
type Stamps []os.FileInfo

// Stamps looks at the files as they are now.
func (l List) Stamps() Stamps {
	stamps := make(Stamps, len(l.Inputs))
	for i, input := range l.Inputs {
		stamps[i], _ = os.Stat(input.File())
	}
	return stamps
}

// Equal reports whether reading the files again would give the same.
func (s Stamps) Equal(later Stamps) bool {
	return slices.EqualFunc(s, later, func(then, now os.FileInfo) bool {
		if then != nil && !then.Mode().IsRegular() { // a pipe cannot be read again
			return true
		}
		return then != nil && now != nil && os.SameFile(then, now) && then.ModTime().Equal(now.ModTime()) && then.Size() == now.Size()
	})
}
