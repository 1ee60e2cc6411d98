package main

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
)

// raceOnBitcode times a job on the bitcode of a module. A rewrite writes bitcode, and so does opt beside it.
func (s settings) raceOnBitcode(b benchmark, module string) (race, error) {
	bitcode := filepath.Join(s.scratch, "module.bc")
	// As compilers write it, without the order of each value's uses.
	assemble := exec.Command(s.opt, "-disable-verify", "-preserve-bc-uselistorder=false", "-o", bitcode, module)
	if messages, err := assemble.CombinedOutput(); err != nil {
		return race{}, fmt.Errorf("%s: %w\n%s", assemble, err, messages)
	}
	ours, _ := b.call(viaCommand)
	output := []string{"-o", filepath.Join(s.scratch, "output.bc")}
	if b.goal == "" {
		ours = slices.Concat(ours, output)
	}
	theirs := b.opt
	if at := slices.Index(theirs, "-S"); at >= 0 {
		theirs = slices.Concat(theirs[:at], output, theirs[at+1:])
	}
	return s.race(ours, theirs, bitcode, "")
}
