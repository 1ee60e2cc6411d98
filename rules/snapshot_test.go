package rules_test

import (
	"flag"
	"os"
	"testing"

	"github.com/irdl/irdl/engine"
	"github.com/irdl/irdl/rules"
)

var updateSnapshot = flag.Bool("update-snapshot", false, "write parsed.bin instead of checking it")

func TestSnapshotIsCurrent(t *testing.T) {
	var files []engine.File
	for _, pack := range rules.BuiltIn {
		own, err := pack.Files()
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, own...)
	}
	want, err := engine.Snapshot(files)
	if err == nil && *updateSnapshot {
		err = os.WriteFile("parsed.bin", []byte(want), 0o666)
	} else if err == nil && rules.BuiltIn.Snapshot() != want {
		t.Error("the packs have changed, so each run parses them again; run: go generate ./rules")
	}
	if err != nil {
		t.Fatal(err)
	}
}
