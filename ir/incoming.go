package ir

import (
	"errors"
	"io"
	"strings"
	"sync"
	"unsafe"
)

// incoming reads a module while llvm-dis is writing it.
type incoming struct {
	name     string
	expected int // bytes

	buffer []byte
	head   outline // of the definitions that have come whole
	tried  int     // the length of the text at the last scan
	// guess, if set, returns the module that the first guessed bytes are.
	guess   func() (*Module, error)
	guessed int
}

// text is safe to keep, as bytes are only ever added.
func (in *incoming) text() string { return unsafe.String(unsafe.SliceData(in.buffer), len(in.buffer)) }

// read is an llvm.Reader. It keeps no more than one byte past MaxSize.
func (in *incoming) read(output io.Reader) (string, error) {
	const smallest = 16 << 10
	*in = incoming{name: in.name, expected: in.expected}
	for len(in.buffer) <= MaxSize {
		if len(in.buffer) == cap(in.buffer) {
			in.buffer = append(makeLarge[byte](min(max(smallest, in.expected, 2*len(in.buffer)), MaxSize+1))[:0], in.buffer...)
		}
		count, err := output.Read(in.buffer[len(in.buffer):cap(in.buffer)])
		in.buffer = in.buffer[:len(in.buffer)+count]
		if errors.Is(err, io.EOF) {
			return in.text(), nil
		} else if err != nil {
			return "", err
		}
		if in.guess == nil && len(in.buffer) >= outlineGrain {
			in.advance()
		}
	}
	_, err := io.Copy(io.Discard, output)
	return in.text(), err
}

// advance does what can be done with the text so far.
func (in *incoming) advance() {
	// LLVM writes whole pages until it has no more, and then takes an eighth of its time to end. The guess only counts if it is right.
	const page, scanGrain = 4096, 32 << 10
	switch text := in.text(); {
	case len(text)%page != 0 && strings.HasSuffix(text, "\n"):
		name, head := in.name, in.head
		in.guessed, in.guess = len(text), sync.OnceValues(func() (*Module, error) { return parse(name, text, head) })
		go decodeAhead(in.guess)
	case len(text)-in.tried >= scanGrain && in.head.err == nil:
		in.scan(text)
	}
}

func decodeAhead(module func() (*Module, error)) {
	if m, err := module(); err == nil {
		_, _ = m.Sections() // whoever needs them gets the same error
	}
}

// scan extends the outline to the last definition whose first line has come. If that start proves
// to be inside another definition, the outline gets an error, and the text is scanned again once it is whole.
func (in *incoming) scan(text string) {
	from, last := max(in.tried, in.head.stop), 0
	in.tried = len(text)
	text = text[:from+strings.LastIndexByte(text[from:], '\n')+1]
	for cut := likelyDefinition(text, from); cut < len(text); cut = likelyDefinition(text, cut) {
		last = cut
	}
	if last == 0 {
		return
	}
	partial := Module{Name: in.name, Text: text}
	if partial.extendOutline(&in.head, last); in.head.stop != last && in.head.err == nil {
		in.head.err = io.ErrUnexpectedEOF
	}
}

// module returns what was read.
func (in *incoming) module() (*Module, error) {
	if in.guess != nil && in.guessed == len(in.buffer) {
		return in.guess()
	}
	return parse(in.name, in.text(), in.head)
}
