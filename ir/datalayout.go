package ir

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// DataLayout is a parsed "target datalayout", with LLVM's defaults filled in. Sizes are in bits.
type DataLayout struct {
	Text       string
	Alignments []Alignment
	Pointers   []PointerLayout
	Settings   []LayoutSetting
}

// Alignment is a specification such as "i64:32:64".
type Alignment struct {
	Kind                 string // "integer", "float", "vector" or "aggregate"
	Bits, ABI, Preferred int
}

// PointerLayout is a specification such as "p1:64:64:64:32".
type PointerLayout struct{ AddrSpace, Bits, ABI, Preferred, IndexBits int }

// LayoutSetting is any other specification. Its value is Text, or else Number.
type LayoutSetting struct {
	Name   string
	Text   string
	Number int
}

// ParseDataLayout parses the string of a "target datalayout".
func ParseDataLayout(text string) (DataLayout, error) {
	layout := DataLayout{
		Text: text,
		Alignments: []Alignment{
			{"integer", 8, 8, 8}, {"integer", 16, 16, 16}, {"integer", 32, 32, 32},
			{"integer", 64, 32, 64}, {"float", 16, 16, 16}, {"float", 32, 32, 32}, {"float", 64, 64, 64},
			{"float", 128, 128, 128}, {"vector", 64, 64, 64}, {"vector", 128, 128, 128}, {"aggregate", 0, 0, 64},
		},
		Pointers: []PointerLayout{{0, 64, 64, 64, 64}},
		Settings: []LayoutSetting{
			{Name: "endian", Text: "little"},
			{Name: "program_addrspace"}, {Name: "global_addrspace"}, {Name: "alloca_addrspace"},
		},
	}
	if text == "" {
		return layout, nil
	}
	for spec := range strings.SplitSeq(text, "-") {
		if spec == "" || !layout.add(spec) {
			return layout, fmt.Errorf("malformed specification %q in the data layout", spec)
		}
	}
	return layout, nil
}

// Setting returns the number of the first setting with a name, or 0.
func (l *DataLayout) Setting(name string) int {
	for _, setting := range l.Settings {
		if setting.Name == name {
			return setting.Number
		}
	}
	return 0
}

var (
	alignmentKinds = map[byte]string{'i': "integer", 'f': "float", 'v': "vector", 'a': "aggregate"}
	numberSettings = map[byte]string{
		'S': "stack_align", 'P': "program_addrspace", 'G': "global_addrspace", 'A': "alloca_addrspace",
	}
)

func (l *DataLayout) add(spec string) (wellFormed bool) {
	letter, rest := spec[0], spec[1:]
	switch {
	case spec == "e":
		l.set(LayoutSetting{Name: "endian", Text: "little"})
	case spec == "E":
		l.set(LayoutSetting{Name: "endian", Text: "big"})
	case strings.HasPrefix(spec, "m:"):
		l.set(LayoutSetting{Name: "mangling", Text: spec[2:]})
		return len(spec) > 2
	case strings.HasPrefix(spec, "ni:"):
		return l.addEach("non_integral", spec[3:])
	case letter == 'n':
		return l.addEach("native_integer", rest)
	case strings.HasPrefix(spec, "Fi"), strings.HasPrefix(spec, "Fn"):
		l.set(LayoutSetting{Name: "function_pointer_align_kind", Text: rest[:1]})
		return l.setNumber("function_pointer_align", rest[1:])
	case numberSettings[letter] != "":
		return l.setNumber(numberSettings[letter], rest)
	case letter == 'p':
		return l.addPointer(rest)
	case alignmentKinds[letter] != "" && spec != "ve":
		return l.addAlignment(alignmentKinds[letter], rest)
	default:
		l.addSetting(LayoutSetting{Name: "other", Text: spec})
	}
	return true
}

func (l *DataLayout) addPointer(spec string) bool {
	// Letters before the address space mark pointers as unstable or as having external state.
	space := strings.TrimLeft(spec, "ue")
	if space != spec {
		l.addSetting(LayoutSetting{Name: "other", Text: "p" + spec})
	}
	n := layoutNumbers(space)
	if len(n) < 3 || len(n) > 5 || n[1] == 0 || n[2] == 0 {
		return false
	}
	pointer := PointerLayout{AddrSpace: n[0], Bits: n[1], ABI: n[2], Preferred: n[min(3, len(n)-1)], IndexBits: n[1]}
	if len(n) == 5 {
		pointer.IndexBits = n[4]
	}
	l.Pointers = replace(l.Pointers, pointer, func(p PointerLayout) bool { return p.AddrSpace == n[0] })
	return true
}

func (l *DataLayout) addAlignment(kind, spec string) bool {
	n := layoutNumbers(spec)
	if len(n) < 2 || len(n) > 3 || kind != "aggregate" && (n[0] == 0 || n[1] == 0) {
		return false
	}
	l.Alignments = replace(l.Alignments, Alignment{kind, n[0], n[1], n[len(n)-1]},
		func(a Alignment) bool { return a.Kind == kind && a.Bits == n[0] })
	return true
}

func (l *DataLayout) addEach(name, list string) bool {
	numbers := layoutNumbers(list)
	for _, n := range numbers {
		l.addSetting(LayoutSetting{Name: name, Number: n})
	}
	return numbers != nil
}

func (l *DataLayout) addSetting(setting LayoutSetting) {
	l.Settings = replace(l.Settings, setting, func(s LayoutSetting) bool { return s == setting })
}

func (l *DataLayout) setNumber(name, text string) bool {
	n, err := strconv.ParseUint(text, 10, 24)
	l.set(LayoutSetting{Name: name, Number: int(n)})
	return err == nil
}

func (l *DataLayout) set(setting LayoutSetting) {
	l.Settings = replace(l.Settings, setting, func(s LayoutSetting) bool { return s.Name == setting.Name })
}

func replace[T any](items []T, item T, old func(T) bool) []T {
	return append(slices.DeleteFunc(items, old), item)
}

// layoutNumbers parses numbers joined by colons, of which the first may be left out.
// It returns nil if they are malformed.
func layoutNumbers(text string) []int {
	if strings.HasPrefix(text, ":") {
		text = "0" + text
	}
	var numbers []int
	for part := range strings.SplitSeq(text, ":") {
		n, err := strconv.ParseUint(part, 10, 24)
		if err != nil {
			return nil
		}
		numbers = append(numbers, int(n))
	}
	return numbers
}
