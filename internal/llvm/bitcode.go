package llvm

import (
	"encoding/binary"
	"errors"
	"fmt"
	"strings"
)

const (
	magic        = "BC\xC0\xDE"
	wrapperMagic = "\xDE\xC0\x17\x0B"

	moduleBlock         = 8
	identificationBlock = 13
	stringTableBlock    = 23
)

// IsBitcode reports whether a file's content is LLVM bitcode, bare or in Apple's wrapper.
func IsBitcode(content string) bool {
	return strings.HasPrefix(content, magic) || strings.HasPrefix(content, wrapperMagic)
}

// Bitcode is one module of a bitcode file.
type Bitcode struct {
	// Producer is how its writer signed it, such as "LLVM22.1.8". It is "" before LLVM 3.8.
	Producer string

	identification, module, stringTable string
}

// File returns the module as a file of its own.
func (b Bitcode) File() string { return strings.Join(b.pieces(), "") }

// Size returns the bytes that it takes.
func (b Bitcode) Size() int { return len(b.module) + len(b.stringTable) }

func (b Bitcode) pieces() Text { return Text{magic, b.identification, b.module, b.stringTable} }

// JoinBitcode makes one file of modules. It has no symbol table, which linkers then build themselves.
func JoinBitcode(modules []Bitcode) string {
	parts := []string{magic}
	for _, m := range modules {
		parts = append(parts, m.pieces()[1:]...)
	}
	return strings.Join(parts, "")
}

// SplitBitcode returns the modules of a file: one as a rule, two in a split LTO unit, and any number
// where files were joined. Bytes that belong to none are an error, since they could not be written back.
func SplitBitcode(content string) ([]Bitcode, error) {
	var modules []Bitcode
	var identification block
	for rest := content; strings.Trim(rest, "\x00\n") != ""; { // archives and wrappers pad their content
		switch b, ok := readBlock(rest); {
		case strings.HasPrefix(rest, magic):
			rest = rest[len(magic):]
		case strings.HasPrefix(rest, wrapperMagic):
			rest = rest[wrapperLength(rest):]
		case strings.HasPrefix(rest, "\x00\x00\x00\x00"):
			rest = strings.TrimLeft(rest, "\x00")
		case !ok:
			return nil, fmt.Errorf("the bitcode is damaged or cut short at byte %d", len(content)-len(rest))
		default:
			switch rest = rest[len(b.whole):]; b.id {
			case identificationBlock:
				identification = b
			case moduleBlock:
				modules = append(modules, Bitcode{Producer: identification.firstString(), identification: identification.whole, module: b.whole})
				identification = block{}
			case stringTableBlock: // it serves the modules since the last one
				for i := len(modules) - 1; i >= 0 && modules[i].stringTable == ""; i-- {
					modules[i].stringTable = b.whole
				}
			}
		}
	}
	if len(modules) == 0 || identification.whole != "" {
		return nil, errors.New("the bitcode is cut short: it ends before its module")
	}
	return modules, nil
}

// wrapperLength returns how many bytes precede the bitcode in Apple's wrapper.
func wrapperLength(data string) int {
	const offsetField, headerLength = 8, 20
	if len(data) < headerLength {
		return len(data)
	}
	offset := binary.LittleEndian.Uint32([]byte(data[offsetField:headerLength]))
	return int(min(max(uint64(offset), headerLength), uint64(len(data))))
}
