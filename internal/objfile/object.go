// Package objfile finds the bitcode in object files and archives, and replaces an archive's members.
//
// An object may be ELF, Mach-O, COFF or WebAssembly. An archive may be thin, and in the format of GNU, BSD,
// Apple or Microsoft.
package objfile

import (
	"bufio"
	"debug/elf"
	"debug/macho"
	"debug/pe"
	"encoding/binary"
	"io"
	"slices"
	"strings"

	"github.com/irdl/irdl/internal/llvm"
)

// Kind is what a file or a member holds.
type Kind int

// The kinds.
const (
	// Opaque is machine code without bitcode, or anything that is not known.
	Opaque Kind = iota
	// Bitcode is a bitcode file, as the objects of an LTO build are.
	Bitcode
	// Embedding is machine code with its bitcode in a section.
	Embedding
	// Empty has neither code nor data.
	Empty
)

// Content is the outcome of a look at a file.
type Content struct {
	Kind Kind
	// Bitcode is nil unless there is some.
	Bitcode *io.SectionReader
	// Section names the one that embeds it.
	Section string
}

type section struct {
	name         string
	offset, size int64
	loaded       bool // it becomes part of a program
}

// bitcodeSections are those of -fembed-bitcode and rustc, and of -ffat-lto-objects.
var bitcodeSections = []string{".llvmbc", "__LLVM,__bitcode", ".llvm.lto"}

// Examine reads no more than a file's headers.
func Examine(file *io.SectionReader) Content {
	if llvm.IsBitcode(head(file)) {
		return Content{Kind: Bitcode, Bitcode: file}
	}
	sections := sectionsOf(file)
	for _, s := range sections {
		if !slices.Contains(bitcodeSections, s.name) || s.offset < 0 || s.size > file.Size()-s.offset {
			continue
		}
		if bitcode := io.NewSectionReader(file, s.offset, s.size); llvm.IsBitcode(head(bitcode)) { // it may be a mere marker
			return Content{Embedding, bitcode, s.name}
		}
	}
	if file.Size() == 0 || sections != nil && !slices.ContainsFunc(sections, func(s section) bool { return s.loaded && s.size > 0 }) {
		return Content{Kind: Empty}
	}
	return Content{}
}

func head(file io.ReaderAt) string {
	var magic [8]byte
	count, _ := file.ReadAt(magic[:], 0) // a shorter file has a shorter head
	return string(magic[:count])
}

// sectionsOf returns none for what is no object file, or a damaged one.
func sectionsOf(file *io.SectionReader) (sections []section) {
	switch magic := head(file); {
	case strings.HasPrefix(magic, elf.ELFMAG):
		if object, err := elf.NewFile(file); err == nil {
			for _, s := range object.Sections {
				// GCC's LTO objects have their code in sections of its own.
				loaded := s.Flags&elf.SHF_ALLOC != 0 && s.Type != elf.SHT_NOTE || strings.HasPrefix(s.Name, ".gnu.lto_")
				sections = append(sections, section{s.Name, int64(s.Offset), int64(s.Size), loaded})
			}
		}
	case strings.HasPrefix(magic, "\xCF\xFA\xED\xFE"), strings.HasPrefix(magic, "\xCE\xFA\xED\xFE"):
		if object, err := macho.NewFile(file); err == nil {
			for _, s := range object.Sections {
				sections = append(sections, section{s.Seg + "," + s.Name, int64(s.Offset), int64(s.Size), s.Seg != "__DWARF"})
			}
		}
	case strings.HasPrefix(magic, "\x64\x86"), strings.HasPrefix(magic, "\x64\xAA"), strings.HasPrefix(magic, "\x4C\x01"):
		const notLoaded = pe.IMAGE_SCN_MEM_DISCARDABLE | 0x800 // IMAGE_SCN_LNK_REMOVE
		if object, err := pe.NewFile(file); err == nil {
			for _, s := range object.Sections {
				sections = append(sections, section{s.Name, int64(s.Offset), int64(s.Size), s.Characteristics&notLoaded == 0})
			}
		}
	case magic == wasmMagic:
		return wasmSections(file)
	}
	return sections
}

const wasmMagic = "\x00asm\x01\x00\x00\x00"

func wasmSections(file *io.SectionReader) (sections []section) {
	const custom, code, data = 0, 10, 11
	for at := int64(len(wasmMagic)); at < file.Size(); {
		header, _ := bufio.NewReaderSize(io.NewSectionReader(file, at, file.Size()-at), 64).Peek(64) // the last may be shorter
		if len(header) < 2 {
			return nil
		}
		size, width := binary.Uvarint(header[1:])
		if width <= 0 || size > uint64(file.Size()-at) {
			return nil
		}
		s := section{offset: at + 1 + int64(width), size: int64(size), loaded: header[0] == code || header[0] == data}
		at = s.offset + s.size
		if rest := header[1+width:]; header[0] == custom && len(rest) > 0 && int(rest[0]) < len(rest) { // a short name has a byte for its length
			s.name = string(rest[1:][:rest[0]])
			s.offset, s.size = s.offset+1+int64(len(s.name)), s.size-1-int64(len(s.name))
		}
		sections = append(sections, s)
	}
	return sections
}
