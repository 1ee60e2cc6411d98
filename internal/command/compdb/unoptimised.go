package compdb

import "slices"

var optimisationLevel = family(`-O\d* -O[gsz] -Ofast --optimize(=.*)?`)

// Unoptimised returns the options with which the command's code is not optimised. It reports false
// if there is no need of others, or if an extra argument has chosen the level.
func (c Command) Unoptimised(options Options) (Options, bool) {
	v, _ := c.parse() // a command that cannot be read says why when it is run
	level := "-O0"
	for _, o := range v.options {
		if optimisationLevel(o.name()) && !options.removes(o.name()) {
			level = o.name()
		}
	}
	if level == "-O0" || slices.ContainsFunc(options.Extra, optimisationLevel) {
		return options, false
	}
	// The preprocessor chooses the same code as before, but for the C library's wrappers, which would only hide the calls.
	added := []string{"-O0", "-D__OPTIMIZE__", "-U_FORTIFY_SOURCE"}
	switch level {
	case "-Os", "-Oz":
		added = append(added, "-D__OPTIMIZE_SIZE__")
	case "-Ofast":
		added = append(added, "-D__FAST_MATH__")
	}
	options.Extra = slices.Concat(options.Extra, added)
	return options, true
}
