package rules_test

import (
	"flag"
	"os"
	"sync"
	"testing"

	"github.com/irdl/irdl/engine"
	"github.com/irdl/irdl/internal/core"
	"github.com/irdl/irdl/rules"
)

var updateSnapshot = flag.Bool("update-snapshot", false, "write snapshot.bin instead of checking it")

var currentSnapshot = sync.OnceValues(func() (string, error) { return engine.Snapshot(core.Schema(), rules.BuiltIn) })

func TestSnapshotIsCurrent(t *testing.T) {
	want, err := currentSnapshot()
	if err == nil && *updateSnapshot {
		err = os.WriteFile("snapshot.bin", []byte(want), 0o666)
	} else if err == nil && rules.BuiltIn.Snapshot() != want {
		t.Error("the packs, the schema or the engine have changed; run: go generate ./rules")
	}
	if err != nil {
		t.Fatal(err)
	}
}
