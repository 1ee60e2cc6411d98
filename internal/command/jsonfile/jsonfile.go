// Package jsonfile reads and writes JSON files that people also read.
package jsonfile

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/internal/textfile"
)

// Read decodes a file. Its error names the place, and what the file should have been.
func Read[Content any](path, what string, content *Content) error {
	text, err := textfile.Read(path)
	if err != nil {
		return err
	}
	err = json.Unmarshal([]byte(text), content)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return diag.At(path, text, max(int(syntax.Offset)-1, 0), fmt.Sprintf("this is not %s: %v", what, err))
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return diag.At(path, text, max(int(mismatch.Offset)-1, 0), fmt.Sprintf("this is not %s: unexpected %s", what, mismatch.Value))
	}
	return err
}

// Write encodes with indentation.
func Write[Content any](w io.Writer, content Content) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(content)
}
