package depfile_test

import (
	"slices"
	"testing"

	"github.com/irdl/irdl/internal/command/depfile"
)

func TestAddedFilesAreReadBack(t *testing.T) {
	text := depfile.Make.Extend("a.o: a.c my\\ dir/a\\#$$.h \\\r\n  C:\\b.h\r\n\r\nC:\\b.h:\r\n", []string{"r s#$.mg"})
	if got, want := depfile.Prerequisites(text), []string{"a.c", "my dir/a#$.h", `C:\b.h`, "r s#$.mg"}; !slices.Equal(got, want) {
		t.Errorf("got %q from %q", got, text)
	}
}
