//go:build unix

package safefile

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// meddling does something when WriteAll asks whether to go on, which is once all the copies are complete.
type meddling struct {
	context.Context //nolint:containedctx // it is one
	meddle          func()
}

func (m meddling) Err() error {
	m.meddle()
	return nil
}

func TestFailedRenamingRestoresAll(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("old", []byte("old"), 0o600))
	must(t, os.WriteFile("last", []byte("last"), 0o600))
	must(t, os.Symlink("old", "link"))
	ctx := meddling{t.Context(), func() { must(t, os.Mkdir("blocked", 0o777)) }}
	err := WriteAll(ctx, []File{{"link", "1"}, {"new", "2"}, {"blocked", "3"}, {"last", "4"}})
	if err == nil || !strings.HasPrefix(err.Error(), "cannot write blocked: ") || strings.Contains(err.Error(), "irdl-") {
		t.Errorf("got the error %v", err)
	}
	expect(t, "old", "old", 0o600)
	expect(t, "last", "last", 0o600)
	if left, _ := filepath.Glob("*"); !slices.Equal(left, []string{"blocked", "last", "link", "old"}) {
		t.Errorf("the folder holds %q", left)
	}
}
