//go:build unix

package safefile

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func expect(t *testing.T, path, content string, mode os.FileMode) {
	t.Helper()
	got, err := os.ReadFile(path)
	must(t, err)
	info, err := os.Lstat(path)
	must(t, err)
	if string(got) != content || info.Mode() != mode {
		t.Errorf("%s holds %q with mode %v, want %q with %v", path, got, info.Mode(), content, mode)
	}
}

func TestModesAndLinks(t *testing.T) {
	t.Chdir(t.TempDir())
	defer syscall.Umask(syscall.Umask(0o077))
	must(t, os.Mkdir("links", 0o777))
	must(t, os.WriteFile("old", []byte("old"), 0o600))
	must(t, os.Chmod("old", 0o754))
	for _, name := range []string{"old", "new"} {
		must(t, os.Symlink("../"+name, filepath.Join("links", name)))
		must(t, Write(filepath.Join("links", name), "written"))
	}
	expect(t, "old", "written", 0o754)
	expect(t, "new", "written", 0o600)
}

func TestFailedWriteLosesNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("file", []byte("old"), 0o600))
	// A limit on the size of files stands in for a full disk.
	var limit syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1 << 20, Max: limit.Max}))
	err := Write("file", strings.Repeat("x", 2<<20))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit))
	if err == nil || err.Error() != "cannot write file: file too large" {
		t.Errorf("got the error %v", err)
	}
	expect(t, "file", "old", 0o600)
	if entries, _ := os.ReadDir("."); len(entries) != 1 {
		t.Errorf("the folder holds %v", entries)
	}
}

func TestPipeStaysAPipe(t *testing.T) {
	path := filepath.Join(t.TempDir(), "pipe")
	must(t, syscall.Mkfifo(path, 0o600))
	written := make(chan error)
	go func() { written <- Write(path, "text") }()
	expect(t, path, "text", os.ModeNamedPipe|0o600)
	must(t, <-written)
}

func TestTheLongestName(t *testing.T) {
	path := filepath.Join(t.TempDir(), strings.Repeat("x", 255))
	must(t, os.WriteFile(path, []byte("old"), 0o600))
	must(t, Write(path, "new"))
	expect(t, path, "new", 0o600)
}

func TestAnOpenDescriptorKeepsWhatItHolds(t *testing.T) {
	path := filepath.Join(t.TempDir(), "log")
	must(t, os.WriteFile(path, []byte("old "), 0o600))
	log, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	must(t, err)
	must(t, Write(fmt.Sprint("/dev/fd/", log.Fd()), "new"))
	must(t, log.Close())
	expect(t, path, "old new", 0o600)
}

func TestRootKeepsTheOwner(t *testing.T) {
	if os.Geteuid() != 0 {
		t.Skip("only root can give a file away")
	}
	path := filepath.Join(t.TempDir(), "theirs")
	must(t, os.WriteFile(path, []byte("old"), 0o600))
	must(t, os.Chown(path, 1234, 1235))
	must(t, Write(path, "new"))
	var status syscall.Stat_t
	must(t, syscall.Stat(path, &status))
	if status.Uid != 1234 || status.Gid != 1235 {
		t.Errorf("the owner is %d:%d", status.Uid, status.Gid)
	}
}
