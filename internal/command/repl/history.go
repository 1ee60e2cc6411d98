package repl

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/peterh/liner"

	"github.com/irdl/irdl/internal/command/table"
	"github.com/irdl/irdl/internal/safefile"
)

// HistoryVariable names the file of the history. Set but empty, it turns the file off.
const HistoryVariable = "IRDL_HISTORY"

// history appends each input to its file at once, so that neither a kill nor another session loses any.
type history struct {
	editor *liner.State
	path   string
}

func openHistory(editor *liner.State) *history {
	path, isSet := os.LookupEnv(HistoryVariable)
	if folder, err := os.UserCacheDir(); !isSet && err == nil {
		path = filepath.Join(folder, "irdl", "history")
	}
	text, _ := os.ReadFile(path) // there is none at first; any other fault shows on writing
	lines := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' })
	recent := lines[max(0, len(lines)-liner.HistoryLimit):]
	for _, line := range recent {
		editor.AppendHistory(table.Line(line))
	}
	if len(lines) > 10*liner.HistoryLimit {
		_ = safefile.Write(path, strings.Join(recent, "\n")+"\n") // a longer file does no harm
	}
	return &history{editor, path}
}

// add fails at most once.
func (h *history) add(line string) error {
	if strings.TrimSpace(line) == "" {
		return nil
	}
	if h.editor.AppendHistory(line); h.path == "" {
		return nil
	}
	err := appendLine(h.path, line)
	if err != nil {
		h.path = ""
	}
	return err
}

func appendLine(path, line string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_, err = file.WriteString(line + "\n")
	return errors.Join(err, file.Close())
}
