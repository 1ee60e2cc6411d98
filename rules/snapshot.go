package rules

import (
	_ "embed" // for the snapshot
	"fmt"
	"io"
	"strings"
	"sync"

	"github.com/cespare/xxhash/v2"
)

// snapshot spares each run the parsing and checking of the built-in packs, which take far longer than a small module does.
//
//go:generate go test . -run TestSnapshotIsCurrent -update-snapshot
//go:embed snapshot.bin
var snapshot string

// Snapshot returns the built-in packs as they were when it was generated. It implements [engine.Prepared].
func (Library) Snapshot() string { return snapshot }

// Digest returns a hash of the files of a built-in package.
func (Library) Digest(pkg string) string {
	if digest, known := digests.Load(pkg); known {
		return digest.(string)
	}
	pack, _ := BuiltIn.Find(pkg)
	hash, buffer := xxhash.New(), buffers.Get().(*[4096]byte)
	defer buffers.Put(buffer)
	for _, name := range pack.fileNames() {
		// What is embedded can be read, and is not worth a copy.
		file, _ := pack.folder.Open(name)
		length, _ := io.CopyBuffer(hash, file, buffer[:])
		fmt.Fprintln(hash, name, length)
	}
	digest := string(hash.Sum(nil))
	digests.Store(pkg, digest)
	return digest
}

var (
	digests sync.Map
	buffers = sync.Pool{New: func() any { return new([4096]byte) }}
)

// Text returns that of a built-in file, by the name that messages give it.
func (Library) Text(file string) string {
	content, _ := embedded.ReadFile(strings.TrimPrefix(file, builtInDir+"/")) // the snapshot names only those that were embedded
	return string(content)
}
