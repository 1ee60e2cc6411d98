package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/irdl/irdl/bench/internal/measure"
)

func (s settings) batches(modules []string) error {
	for _, module := range modules {
		ours, theirs, err := s.compareBatch(module)
		if err != nil {
			return err
		}
		printRow(fmt.Sprint("check x ", s.copies), module, race{ours, theirs})
	}
	return nil
}

// compareBatch runs irdl on a folder of copies, and opt once on each of them in turn.
func (s settings) compareBatch(module string) (ours, theirs measure.Cost, err error) {
	content, err := os.ReadFile(module)
	if err != nil {
		return ours, theirs, err
	}
	dir, err := os.MkdirTemp("", "irdl-bench")
	if err != nil {
		return ours, theirs, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	for i := 0; i < s.copies && err == nil; i++ {
		path := filepath.Join(dir, fmt.Sprint(i, filepath.Ext(module)))
		err = errors.Join(os.WriteFile(path, content, 0o600), theirs.Run(exec.Command(s.opt, "-disable-output", path)))
	}
	for i := 0; i < s.runs && err == nil; i++ {
		err = ours.Run(exec.Command(s.program, "check", "--fail-on=never", dir))
	}
	return ours, theirs.Total(), err
}
