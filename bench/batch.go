package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"
)

func (s settings) batches(modules []string) error {
	for _, module := range modules {
		ours, theirs, err := s.compareBatch(module)
		if err != nil {
			return err
		}
		printRow(fmt.Sprint("check x ", s.copies), module, ours, theirs)
	}
	return nil
}

// compareBatch runs irdl on a folder of copies, and opt once on each of them in turn.
func (s settings) compareBatch(module string) (ours, theirs cost, err error) {
	content, err := os.ReadFile(module)
	if err != nil {
		return ours, theirs, err
	}
	dir, err := os.MkdirTemp("", "irdl-bench")
	if err != nil {
		return ours, theirs, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	var total time.Duration
	for i := 0; i < s.copies && err == nil; i++ {
		path := filepath.Join(dir, fmt.Sprint(i, filepath.Ext(module)))
		if err = errors.Join(os.WriteFile(path, content, 0o600), theirs.measure(s.opt, []string{"-disable-output"}, path)); err == nil {
			total += theirs.times[i]
		}
	}
	theirs.times = []time.Duration{total}
	for i := 0; i < s.runs && err == nil; i++ {
		err = ours.measure(s.irdl, []string{"check", "--fail-on=never"}, dir)
	}
	return ours, theirs, err
}
