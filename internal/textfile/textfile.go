// Package textfile reads text as editors save it: in UTF-8, or in UTF-16 with a byte-order mark.
package textfile

import (
	"io"
	"os"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/irdl/irdl/diag"
)

// decoder gives UTF-8 without a byte-order mark. It keeps the bytes of an unmarked text as they are.
func decoder() transform.Transformer { return unicode.BOMOverride(transform.Nop) }

// NewReader decodes a stream. The caller passes its start to Check.
func NewReader(r io.Reader) io.Reader { return transform.NewReader(r, decoder()) }

// Check refuses the start of a decoded text that is still in a wide encoding.
func Check(name, start string) error {
	if strings.Contains(start[:min(len(start), 2)], "\x00") {
		return diag.At(name, "", 0, "this is UTF-32, or UTF-16 without a byte-order mark; save it as UTF-8")
	}
	return nil
}

// Decode returns the text of a file's content.
func Decode(name string, content []byte) (string, error) {
	text, _, err := transform.Bytes(decoder(), content)
	if err != nil {
		return "", err
	}
	decoded := string(text)
	return decoded, Check(name, decoded)
}

// EncodeLike returns the content of a file with a new text, in the encoding of its old content.
func EncodeLike(old []byte, text string) (string, error) {
	switch start := string(old[:min(len(old), 3)]); {
	case strings.HasPrefix(start, "\xff\xfe"):
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	case strings.HasPrefix(start, "\xfe\xff"):
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(text)
	case start == "\uFEFF":
		return start + text, nil
	}
	return text, nil
}

// Read returns the text of a file.
func Read(path string) (string, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	return Decode(path, content)
}
