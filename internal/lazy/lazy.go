// Package lazy puts off work that every command would otherwise do as it starts.
package lazy

import (
	"regexp"
	"sync"
)

// Regexp returns a function that compiles an expression on its first call.
func Regexp(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
