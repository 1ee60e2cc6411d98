package inputs

import (
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/irdl/irdl/internal/command/extract"
	"github.com/irdl/irdl/internal/objfile"
)

// search is that of one folder for modules.
type search struct {
	*List
	root string
	// reading is false for a rewrite, which takes no objects and follows no links out of the folder.
	reading         bool
	found           bool
	entered         map[string]bool
	links, archives []string
}

func (l *List) walk(root string, reading bool) *search {
	s := &search{List: l, root: root, reading: reading, entered: map[string]bool{}}
	s.enter(root)
	for len(s.links) > 0 { // they come last, so that a file goes by its own path if it has one
		link := s.links[0]
		s.links = s.links[1:]
		if back, err := filepath.Rel(Identity(link), Identity(root)); err != nil || !filepath.IsLocal(back) { // or it is a loop
			s.enter(link)
		}
	}
	return s
}

func (s *search) finish() {
	if s.addArchives(); s.found {
		return
	}
	advice := ""
	if _, err := os.Stat(filepath.Join(s.root, "compile_commands.json")); err == nil {
		advice = "; to compile the project, name " + filepath.Join(s.root, "compile_commands.json")
	}
	s.Errors = append(s.Errors, fmt.Errorf("%s holds no module (.%s)%s", s.root, strings.Join(Extensions, ", ."), advice))
}

func (s *search) enter(folder string) {
	// The separator makes it enter a symbolic link. Errors are collected, not returned.
	_ = filepath.WalkDir(folder+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			s.Errors = append(s.Errors, err)
		case entry.IsDir():
			return s.visitFolder(path)
		case entry.Type() == fs.ModeSymlink && s.reading && isFolder(path):
			s.links = append(s.links, path)
		case slices.Contains(Extensions, extension(path)) || s.reading && isObjectWithBitcode(path):
			s.found = true
			s.addFound(s.root, path)
		case s.reading && slices.Contains([]string{"a", "lib", "rlib"}, extension(path)) && objfile.IsArchive(path):
			s.archives = append(s.archives, path)
		}
		return nil
	})
}

func (s *search) visitFolder(path string) error {
	identity := Identity(path)
	if s.entered[identity] {
		return filepath.SkipDir
	}
	if s.entered[identity] = true; extract.IsFolder(path) {
		s.found = true
		s.readExtracted(s.root, path, s.reading)
		return filepath.SkipDir
	}
	return nil
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// addArchives adds the members that have bitcode, but for those that repeat a module. The others are passed over, as such objects are.
func (s *search) addArchives() {
	if len(s.archives) == 0 {
		return
	}
	crates, bySize := map[string]bool{}, map[int64][]func() [sha256.Size]byte{}
	for _, input := range s.Inputs {
		crates[crateOf(input.Name)], bySize[input.Size] = true, append(bySize[input.Size], sync.OnceValue(input.digest))
	}
	for _, path := range s.archives {
		archive, err := objfile.ReadArchive(path)
		if err != nil {
			s.Errors = append(s.Errors, err)
			continue
		}
		members, _, _ := archive.Sort()         // one without bitcode has none
		within, _ := filepath.Rel(s.root, path) // the walk made the path from the root
		for _, member := range members {
			input := memberInput(archive, member)
			digest := sync.OnceValue(input.digest)
			repeats := extension(path) == "rlib" && crates[crateOf(member.Name)] ||
				slices.ContainsFunc(bySize[input.Size], func(other func() [sha256.Size]byte) bool { return other() == digest() })
			if s.found = true; !repeats {
				input.Within = filepath.Join(within, input.Within)
				s.Inputs, bySize[input.Size] = append(s.Inputs, input), append(bySize[input.Size], digest)
			}
		}
	}
}

// crateOf returns what the names of all that rustc writes for a crate start with.
func crateOf(path string) string {
	crate, _, _ := strings.Cut(filepath.Base(path), ".")
	return crate
}

// digest is that of the content. An input that cannot be read gets its own, and says why when it is opened.
func (i Input) digest() [sha256.Size]byte {
	var content []byte
	var err error
	if i.member == nil {
		content, err = os.ReadFile(i.Name)
	} else {
		var stream io.Reader
		if stream, err = i.member.Open(); err == nil {
			content, err = io.ReadAll(stream)
		}
	}
	if err != nil {
		content = []byte(i.Name)
	}
	return sha256.Sum256(content)
}

func extension(path string) string {
	return strings.ToLower(strings.TrimPrefix(filepath.Ext(path), "."))
}

func isObjectWithBitcode(path string) bool {
	if ending := extension(path); ending != "o" && ending != "obj" {
		return false
	}
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	kind, err := objfile.KindOf(path)
	return err != nil || kind == objfile.Bitcode || kind == objfile.Embedding // reading it will say what is wrong
}

func (l *List) addFound(root, path string) {
	info, err := os.Stat(path)
	if err == nil && !info.Mode().IsRegular() {
		err = fmt.Errorf("%s is not a regular file", path)
	}
	if err != nil {
		l.Errors = append(l.Errors, err)
		return
	}
	within, _ := filepath.Rel(root, path) // the walk made the path from the root
	l.add(Input{Name: path, Within: within, Size: info.Size()})
}
