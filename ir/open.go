package ir

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"unsafe"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/internal/llvm"
	"github.com/irdl/irdl/internal/objfile"
	"github.com/irdl/irdl/internal/parallel"
)

// Open reads a module from a file of text or bitcode. A file of several modules is an error.
func Open(ctx context.Context, path string) (*Module, error) { return Only(OpenAll(ctx, path)) }

// Read is Open for a stream, such as standard input.
func Read(ctx context.Context, name string, stream io.Reader) (*Module, error) {
	return Only(ReadAll(ctx, name, stream))
}

// Only takes the results of OpenAll or ReadAll, and fails unless there is one module.
func Only(modules []*Module, err error) (*Module, error) {
	if err != nil {
		return nil, err
	}
	if len(modules) > 1 {
		return nil, fmt.Errorf("%s holds %d modules where one is wanted; take one out with llvm-modextract", modules[0].Name, len(modules))
	}
	return modules[0], nil
}

// OpenAll reads the modules of a file. Text is one module, and bitcode may be several, as in a split
// LTO unit. An object file counts as the bitcode that it embeds. The first has the file's name, and the others names such as "a.o (module 2)".
func OpenAll(ctx context.Context, path string) ([]*Module, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return ReadAll(ctx, path, file)
}

// ReadAll is OpenAll for a stream.
func ReadAll(ctx context.Context, name string, stream io.Reader) ([]*Module, error) {
	return readAll(ctx, name, stream, newestDisassembler)
}

// ReadAsWritten is ReadAll and then AsWritten, and disassembles only once.
func ReadAsWritten(ctx context.Context, name string, stream io.Reader) ([]*Module, error) {
	return readAll(ctx, name, stream, ownDisassembler)
}

func readAll(ctx context.Context, name string, stream io.Reader, choose chooser) ([]*Module, error) {
	data, err := readStream(name, stream)
	if err != nil {
		return nil, err
	}
	if len(data) == 0 { // LLVM takes this for a module, but it is what a failed compiler leaves
		return nil, wholeFileError(name, "the file is empty; did the command that writes it fail?")
	}
	content := unsafe.String(unsafe.SliceData(data), len(data)) // nothing else holds the bytes
	if llvm.IsBitcode(content) && len(content) <= MaxSize {
		return readBitcode(ctx, name, content, false, choose)
	}
	if object := objfile.Examine(io.NewSectionReader(strings.NewReader(content), 0, int64(len(content)))); object.Kind == objfile.Embedding {
		_, offset, size := object.Bitcode.Outer()
		return readBitcode(ctx, name, content[offset:][:size], true, choose)
	}
	m, err := Parse(name, content)
	if err != nil {
		return nil, err
	}
	m.Content = content
	return []*Module{m}, nil
}

// readStream stops one byte past MaxSize.
func readStream(name string, stream io.Reader) ([]byte, error) {
	var content []byte
	if file, ok := stream.(*os.File); ok {
		var err error
		if content, err = readRegular(name, file); err != nil {
			return nil, err
		}
	}
	rest, err := io.ReadAll(io.LimitReader(stream, int64(MaxSize+1-len(content))))
	if content == nil {
		return rest, err
	}
	return append(content, rest...), err
}

// readRegular reads a large regular file on all cores, from its position to its present end.
// It reads nothing from any other file.
func readRegular(name string, file *os.File) ([]byte, error) {
	const grain = 2 << 20
	info, err := file.Stat()
	if err != nil || !info.Mode().IsRegular() || info.Size() < grain {
		return nil, err
	}
	start, err := file.Seek(0, io.SeekCurrent)
	if err != nil {
		return nil, err
	}
	if info.Size()-start > MaxSize {
		return nil, tooLarge(name)
	}
	content := makeLarge[byte](int(max(0, info.Size()-start)))
	err = parallel.Each((len(content)+grain-1)/grain, func(i int) error {
		_, err := file.ReadAt(content[i*grain:min((i+1)*grain, len(content))], start+int64(i*grain))
		return err
	})
	if errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("%s shrank while it was being read", name)
	} else if err != nil {
		return nil, err
	}
	_, err = file.Seek(int64(len(content)), io.SeekCurrent)
	return content, err
}

func wholeFileError(name, text string) error {
	return &diag.Message{Position: diag.Position{File: name, Line: 1, Column: 1}, Text: text}
}

func tooLarge(name string) error {
	return wholeFileError(name, "the module is larger than 1 GiB, which is irdl's limit; cut it up with llvm-split")
}

const (
	emitIR = "have the compiler write IR (clang -S -emit-llvm, rustc --emit=llvm-ir)"
	byPath = "its members are read only if it is named by its path"
)

// foreignFormats are the files that people take for IR, by their first bytes.
var foreignFormats = []struct{ magic, what, advice string }{
	{"\x7FELF", "an ELF object file or executable", emitIR},
	{"\xCF\xFA\xED\xFE", "a Mach-O object file or executable", emitIR},
	{"\xCE\xFA\xED\xFE", "a Mach-O object file or executable", emitIR},
	{"\xCA\xFE\xBA\xBE", "a universal binary", emitIR},
	{"\x64\x86", "a COFF object file", emitIR},
	{"\x64\xAA", "a COFF object file", emitIR},
	{"\x4C\x01", "a COFF object file", emitIR},
	{"MZ", "a Windows executable", emitIR},
	{"\x00asm", "a WebAssembly binary", emitIR},
	{"!<arch>\n", "an archive", byPath},
	{"!<thin>\n", "a thin archive", byPath},
	{"\x1F\x8B", "a gzip file", "decompress it first"},
	{"\xFF\xFE", "UTF-16 text", "save it as UTF-8"},
	{"\xFE\xFF", "UTF-16 text", "save it as UTF-8"},
}

func checkContent(name, text string) error {
	if len(text) > MaxSize {
		return tooLarge(name)
	}
	for _, format := range foreignFormats {
		if strings.HasPrefix(text, format.magic) {
			return wholeFileError(name, "this is "+format.what+", not LLVM IR text or bitcode; "+format.advice)
		}
	}
	return nil
}

var sourceLanguages = map[string]string{
	".c": "C", ".h": "C", ".cc": "C++", ".cpp": "C++", ".cxx": "C++", ".hpp": "C++", ".m": "Objective-C",
	".mm": "Objective-C++", ".cl": "OpenCL", ".cu": "CUDA", ".rs": "Rust", ".swift": "Swift", ".f90": "Fortran",
	".s": "assembly",
}

// explainForeign adds to the error of a file that is not IR from its first word on.
func explainForeign(m *Module, err error) error {
	var message *diag.Message
	if !errors.As(err, &message) || startsLikeIR(m) {
		return err
	}
	if language := sourceLanguages[strings.ToLower(filepath.Ext(m.Name))]; language != "" {
		message.Text = "this is " + language + " source, not LLVM IR; " + emitIR
	} else {
		message.Text = "this is not LLVM IR: " + message.Text + "; if it is source code, " + emitIR
	}
	return message
}

func startsLikeIR(m *Module) (yes bool) {
	var ignored error
	defer m.catch(&ignored)
	s := scanner{lexer: lexer{text: strings.TrimPrefix(m.Text, "\uFEFF")}}
	s.next()
	return s.atDefinition()
}
