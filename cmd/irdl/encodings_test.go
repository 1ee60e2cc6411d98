//go:build unix

package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// runSaved runs a command in a folder of some files, of which the first is saved in an encoding and is also standard input.
func runSaved(t *testing.T, saved encoding.Encoding, lineEnd string, args []string, files ...[2]string) string {
	t.Helper()
	cmd, stderr := command(t, args...)
	cmd.Dir = t.TempDir()
	for i, file := range files {
		path, text := filepath.Join(cmd.Dir, file[0]), file[1]
		if i == 0 {
			var err error
			text, err = saved.NewEncoder().String(strings.ReplaceAll(text, "\n", lineEnd))
			must(t, err)
			cmd.Stdin = strings.NewReader(text)
		}
		must(t, os.MkdirAll(filepath.Dir(path), 0o777))
		must(t, os.WriteFile(path, []byte(text), 0o666))
	}
	output, _ := cmd.Output() // the messages tell
	return string(output) + stderr.String()
}

func TestUTF16GivesTheSameResultOrIsNamed(t *testing.T) {
	module := [2]string{"a.ll", "define void @f() {\n  ret void\n}\n"}
	for _, c := range []struct {
		args, want string
		files      [][2]string
	}{
		{"query -r r.mg --facts . city(N,S)", "Köln\t1\n東京\t14\n", [][2]string{{"city.facts", "Köln\t1\n東京\t14\n"}, {"r.mg", "Decl city(N, S) bound [/string, /number]."}}},
		{"query -r r.mg city(N)", "Köln\n", [][2]string{{"r.mg", "# Cities\ncity(\"Köln\").\n"}}},
		{"query -p ./mine mine.city(N)", "Köln\n", [][2]string{{"mine/mine.mg", "Package mine!\ncity(\"Köln\").\n"}}},
		{"repl a.ll", "@f", [][2]string{{"script", "# Functions\nfunction(F, _)\n"}, module}},
		{"check --baseline b.json a.ll", "no findings", [][2]string{{"b.json", "{\n\"irdl_baseline\": 1, \"findings\": []\n}\n"}, module}},
	} {
		for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
			for _, lineEnd := range []string{"\n", "\r\n"} {
				if got := runSaved(t, unicode.UTF16(order, unicode.UseBOM), lineEnd, strings.Fields(c.args), c.files...); !strings.Contains(got, c.want) {
					t.Errorf("%s: got %q, want %q", c.args, got, c.want)
				}
			}
		}
		for _, unread := range []encoding.Encoding{unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)} {
			if got := runSaved(t, unread, "\r\n", strings.Fields(c.args), c.files...); !strings.Contains(got, "UTF-32, or UTF-16 without a byte-order mark") {
				t.Errorf("%s in %s: got %q", c.args, unread, got)
			}
		}
	}
}

func TestFmtKeepsTheEncoding(t *testing.T) {
	for _, saved := range []encoding.Encoding{unicode.UTF8BOM, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM)} {
		want, err := saved.NewEncoder().String("city(\"Köln\").\r\n")
		must(t, err)
		if got := runSaved(t, saved, "\r\n", []string{"fmt", "-"}, [2]string{"a.mg", "city( \"Köln\" ).\n"}); got != want {
			t.Errorf("%s: got %q, want %q", saved, got, want)
		}
	}
}
