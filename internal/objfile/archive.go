package objfile

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize/english"
)

const (
	archiveMagic = "!<arch>\n"
	thinMagic    = "!<thin>\n"

	// The fields of a member's header end here.
	nameEnd, modeEnd, sizeEnd, headerLength = 16, 48, 58, 60
)

// Archive is the list of a static library's or an rlib's members.
type Archive struct {
	Path string
	// Thin tells that the members are files of their own.
	Thin    bool
	Members []*Member

	info os.FileInfo
	// indexed tells that it has a symbol table, and longNames is its table of names as it stands in the file.
	indexed   bool
	longNames string
	nested    *Archive // the last that a thin one led to
}

// Member is a file in an archive.
type Member struct {
	Name string
	// Label names it in messages: "libz.a(adler32.o)", and "libz.a(adler32.o 2)" for a second of that name.
	Label string
	Kind  Kind
	// File is the path of the file that holds its bytes.
	File string
	Size int64

	info           os.FileInfo // of File
	header, offset int64
}

// IsArchive reports whether a path leads to a regular file that starts as an archive does.
func IsArchive(path string) bool {
	magic, _ := inFile(path, func(file *io.SectionReader, _ os.FileInfo) (string, error) { return head(file), nil }) // what cannot be read is none
	return magic == archiveMagic || magic == thinMagic
}

// KindOf examines a regular file.
func KindOf(path string) (Kind, error) {
	return inFile(path, func(file *io.SectionReader, _ os.FileInfo) (Kind, error) { return Examine(file).Kind, nil })
}

func inFile[Result any](path string, read func(*io.SectionReader, os.FileInfo) (Result, error)) (none Result, err error) {
	if info, err := os.Stat(path); err != nil {
		return none, err
	} else if !info.Mode().IsRegular() { // to open a pipe would take its bytes
		return none, fmt.Errorf("%s is not a regular file", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return none, err
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return none, err
	}
	return read(io.NewSectionReader(file, 0, info.Size()), info)
}

// ReadArchive lists and examines the members of an archive in the format of GNU, BSD, Apple or Microsoft.
func ReadArchive(path string) (*Archive, error) {
	return inFile(path, func(file *io.SectionReader, info os.FileInfo) (*Archive, error) {
		a := &Archive{Path: path, Thin: head(file) == thinMagic, info: info}
		for at := int64(len(archiveMagic)); at < file.Size(); at += at % 2 {
			var err error
			if at, err = a.readMember(file, at); err != nil {
				return nil, fmt.Errorf("%s: %w", path, err)
			}
		}
		namesakes := map[string]int{}
		for _, m := range a.Members {
			if m.Label = fmt.Sprintf("%s(%s)", path, m.Name); namesakes[m.Name] > 0 {
				m.Label = fmt.Sprintf("%s(%s %d)", path, m.Name, namesakes[m.Name]+1)
			}
			if namesakes[m.Name]++; m.Kind == Opaque && strings.HasPrefix(m.Name, "lib.rmeta") { // what rustc knows of a crate
				m.Kind = Empty
			}
		}
		return a, nil
	})
}

func textAt(file *io.SectionReader, offset, length int64) (string, error) {
	if length < 0 || length > file.Size()-offset {
		return "", damaged(offset)
	}
	var text strings.Builder
	text.Grow(int(length))
	_, err := io.CopyN(&text, io.NewSectionReader(file, offset, length), length)
	return text.String(), err
}

func damaged(offset int64) error {
	return fmt.Errorf("the archive is damaged or cut short at byte %d", offset)
}

var symbolTables = []string{"/", "/SYM64/", "/<ECSYMBOLS>/", "__.SYMDEF", "__.SYMDEF SORTED", "__.SYMDEF_64", "__.SYMDEF_64 SORTED"}

// readMember returns where the member ends.
func (a *Archive) readMember(file *io.SectionReader, at int64) (end int64, err error) {
	header, err := textAt(file, at, headerLength)
	if err != nil {
		return 0, err
	}
	m := &Member{Name: strings.TrimRight(header[:nameEnd], " "), File: a.Path, info: a.info, header: at, offset: at + headerLength}
	m.Size, err = strconv.ParseInt(strings.TrimSpace(header[modeEnd:sizeEnd]), 10, 64)
	outside := a.Thin && m.Name != "//" && !slices.Contains(symbolTables, m.Name)
	if end = m.offset + m.Size; err != nil || m.Size < 0 || header[sizeEnd:] != "`\n" || !outside && end > file.Size() {
		return 0, damaged(at)
	}
	if m.Name == "//" {
		a.longNames, err = textAt(file, at, end-at)
		return end, err
	}
	origin, err := a.completeName(file, m)
	switch {
	case err != nil:
	case slices.Contains(symbolTables, m.Name):
		a.indexed = true
	case outside:
		a.Members = append(a.Members, m)
		return at + headerLength, a.findOutside(m, origin)
	default:
		m.Kind, a.Members = Examine(io.NewSectionReader(file, m.offset, m.Size)).Kind, append(a.Members, m)
	}
	return end, err
}

// completeName reads a name that is too long for the header. If it is that of a nested archive, origin is where the member is there.
func (a *Archive) completeName(file *io.SectionReader, m *Member) (origin string, err error) {
	if digits, isBSD := strings.CutPrefix(m.Name, "#1/"); isBSD && digits != "" {
		length, err := strconv.ParseInt(digits, 10, 64)
		if err != nil || length > m.Size {
			return "", damaged(m.header)
		}
		name, err := textAt(file, m.offset, length)
		m.Name, m.offset, m.Size = strings.TrimRight(name, "\x00"), m.offset+length, m.Size-length
		return "", err
	}
	if slices.Contains(symbolTables, m.Name) {
		return "", nil
	}
	if digits, isLong := strings.CutPrefix(m.Name, "/"); isLong {
		digits, origin, _ = strings.Cut(strings.TrimRight(digits, " /"), ":")
		start, err := strconv.ParseUint(digits, 10, 31)
		if err != nil || headerLength+int(start) >= len(a.longNames) {
			return "", damaged(m.header)
		}
		m.Name = a.longNames[headerLength+start:]
		if length := strings.IndexAny(m.Name, "\n\x00"); length >= 0 {
			m.Name = m.Name[:length]
		}
	}
	m.Name = strings.TrimSuffix(m.Name, "/")
	return origin, nil
}

func (a *Archive) findOutside(m *Member, origin string) (err error) {
	if m.File = filepath.FromSlash(m.Name); !filepath.IsAbs(m.File) {
		m.File = filepath.Join(filepath.Dir(a.Path), m.File)
	}
	m.Kind, err = inFile(m.File, func(file *io.SectionReader, info os.FileInfo) (Kind, error) {
		if m.info, m.offset, m.Size = info, 0, file.Size(); origin != "" && head(file) != archiveMagic {
			return Opaque, damaged(m.header)
		}
		return Examine(file).Kind, nil
	})
	if err != nil || origin == "" {
		return err
	}
	if a.nested == nil || a.nested.Path != m.File {
		if a.nested, err = ReadArchive(m.File); err != nil {
			return err
		}
	}
	header, _ := strconv.ParseInt(origin, 10, 64) // no member is at 0
	at, found := slices.BinarySearchFunc(a.nested.Members, header, func(inner *Member, header int64) int { return cmp.Compare(inner.header, header) })
	if !found {
		return fmt.Errorf("%s has changed since it was added", m.File)
	}
	*m = *a.nested.Members[at]
	return nil
}

// Open reads the member's bytes.
func (m *Member) Open() (*strings.Reader, error) {
	content, err := inFile(m.File, func(file *io.SectionReader, info os.FileInfo) (string, error) {
		if err := requireUnchanged(m.File, m.info, info); err != nil {
			return "", err
		}
		return textAt(file, m.offset, m.Size)
	})
	return strings.NewReader(content), err
}

func requireUnchanged(path string, then, now os.FileInfo) error {
	if !os.SameFile(then, now) || then.Size() != now.Size() || !then.ModTime().Equal(now.ModTime()) {
		return fmt.Errorf("%s changed while it was being read", path)
	}
	return nil
}

// Sort returns the members that have bitcode, of which there must be one, and the others that may have code.
func (a *Archive) Sort() (readable, opaque []*Member, err error) {
	for _, m := range a.Members {
		if m.Kind == Opaque {
			opaque = append(opaque, m)
		} else if m.Kind != Empty {
			readable = append(readable, m)
		}
	}
	if len(readable) == 0 {
		return nil, nil, fmt.Errorf("%s has no member with bitcode; %s", a.Path, howToGetBitcode)
	}
	return readable, opaque, nil
}

const howToGetBitcode = "build with -flto or -fembed-bitcode, or use irdl extract on the project"

// LackOfBitcode is the error for members that cannot be read.
func LackOfBitcode(members []*Member) error {
	const most = 8
	var labels []string
	for _, m := range members[:min(len(members), most)] {
		labels = append(labels, m.Label)
	}
	if len(members) > most {
		labels = append(labels, fmt.Sprint(len(members)-most, " more"))
	}
	return fmt.Errorf("there is no bitcode in %s; %s", english.WordSeries(labels, "and"), howToGetBitcode)
}
