package ir

import (
	"fmt"
	"io"
	"reflect"
	"strings"
	"testing"
)

// trickle gives a text in pieces that end where a function of their start says.
type trickle struct {
	text string
	at   int
	end  func(start int) int
}

func (r *trickle) Read(buffer []byte) (int, error) {
	if r.at == len(r.text) {
		return 0, io.EOF
	}
	count := copy(buffer, r.text[r.at:min(r.end(r.at), len(r.text))])
	r.at += count
	return count, nil
}

func TestTextThatComesInPiecesIsReadAsWholeTextIs(t *testing.T) {
	var plain strings.Builder
	const count = 4000
	for i := range count {
		fmt.Fprintf(&plain, "@g%d = global ptr @f%d\ndefine void @f%[1]d() {\n  call void @llvm.trap(), !n !%[2]d\n  ret void\n}\n", i, count-1-i)
	}
	for i := range count {
		fmt.Fprintf(&plain, "!%d = !{!%d, ptr @g%[1]d}\n", i, (i+1)%count)
	}
	for name, text := range map[string]string{
		"plain":                       plain.String(),
		"with lines like definitions": strings.ReplaceAll(plain.String(), "void @llvm", "void\n@llvm"),
		"with a late error":           strings.Replace(plain.String(), "!3999 = !{", "!3999 = !{{", 1),
		"cut short":                   plain.String()[:plain.Len()-100],
	} {
		whole, wanted := Parse("a.bc", text)
		for cut, end := range map[string]func(int) int{
			"pages": func(start int) int { return start/4096*4096 + 4096 },
			"lines": func(start int) int { return start + max(strings.IndexByte(text[start:], '\n'), 0) + 1 },
		} {
			in := incoming{name: "a.bc"}
			if _, err := in.read(&trickle{text: text, end: end}); err != nil {
				t.Fatal(err)
			}
			m, err := in.module()
			if fmt.Sprint(err) != fmt.Sprint(wanted) || err == nil && !reflect.DeepEqual(outlineOf(m), outlineOf(whole)) {
				t.Errorf("%s, in %s: the module differs (%v)", name, cut, err)
			}
		}
	}
}

func outlineOf(m *Module) (lines []string) {
	for _, g := range m.Globals {
		lines = append(lines, fmt.Sprint(g.Name, g.Span, g.Body))
	}
	return append(lines, fmt.Sprint(m.Nodes), fmt.Sprint(m.Users(m.LookupGlobal("g7"))))
}
