package ir

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// DataLayout is a parsed "target datalayout", with LLVM's defaults filled in. Sizes are in bits.
type DataLayout struct {
	Text string
	// Implied tells that the module states no layout, so that Text is that of its target, if any.
	Implied    bool
	Alignments []Alignment
	Pointers   []PointerLayout
	Settings   []LayoutSetting

	spaceNames map[string]int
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

// ParseDataLayout parses the string of a "target datalayout". It refuses what would make sizes
// meaningless, but not all that some version of LLVM refuses.
func ParseDataLayout(text string) (DataLayout, error) {
	layout := DataLayout{
		Text: text,
		Alignments: []Alignment{
			{"integer", 8, 8, 8}, {"integer", 16, 16, 16}, {"integer", 32, 32, 32},
			{"integer", 64, 32, 64}, {"float", 16, 16, 16}, {"float", 32, 32, 32}, {"float", 64, 64, 64},
			{"float", 128, 128, 128}, {"aggregate", 0, 0, 64},
		},
		Pointers: []PointerLayout{{0, 64, 64, 64, 64}},
		Settings: []LayoutSetting{
			{Name: "endian", Text: "little"},
			{Name: "program_addrspace"}, {Name: "global_addrspace"}, {Name: "alloca_addrspace"},
		},
		spaceNames: map[string]int{},
	}
	specs := strings.Split(text, "-")
	if !slices.Contains(specs, "ve") {
		layout.Alignments = append(layout.Alignments, Alignment{"vector", 64, 64, 64}, Alignment{"vector", 128, 128, 128})
	}
	if text == "" {
		return layout, nil
	}
	if len(specs)+strings.Count(text, ":") > maxLayoutParts {
		return layout, fmt.Errorf("the data layout has more than %d parts, which is irdl's limit", maxLayoutParts)
	}
	for _, spec := range specs {
		if err := layout.add(spec); err != nil {
			return layout, fmt.Errorf("%q in the data layout %w", abbreviate(spec), err)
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

// namedSpace returns the address space that "A", "G", "P" or a name from a pointer's specification stands for.
func (l *DataLayout) namedSpace(name string) (space int, ok bool) {
	if name == "A" || name == "G" || name == "P" {
		return l.Setting(numberSettings[name[0]]), true
	}
	space, ok = l.spaceNames[name]
	return space, ok
}

const maxLayoutParts = 10_000

var (
	alignmentKinds = map[byte]string{'i': "integer", 'f': "float", 'v': "vector", 'a': "aggregate"}
	numberSettings = map[byte]string{
		'S': "stack_align", 'P': "program_addrspace", 'G': "global_addrspace", 'A': "alloca_addrspace",
	}
	errMalformed = errors.New("is malformed")
)

func (l *DataLayout) add(spec string) error {
	if spec == "" || spec == "m:" {
		return errMalformed
	}
	switch letter, rest := spec[0], spec[1:]; {
	case spec == "e":
		l.set(LayoutSetting{Name: "endian", Text: "little"})
	case spec == "E":
		l.set(LayoutSetting{Name: "endian", Text: "big"})
	case spec == "ve":
		l.set(LayoutSetting{Name: "vector_align", Text: "element"})
	case strings.HasPrefix(spec, "m:"):
		l.set(LayoutSetting{Name: "mangling", Text: spec[2:]})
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
	case alignmentKinds[letter] != "":
		return l.addAlignment(alignmentKinds[letter], rest)
	default:
		l.addSetting(LayoutSetting{Name: "other", Text: spec})
	}
	return nil
}

// addPointer reads "[flags][space][(name)]:size:abi[:preferred[:index]]".
func (l *DataLayout) addPointer(spec string) error {
	numbers := strings.TrimLeft(spec, "abcdefghijklmnopqrstuvwxyz")
	flags, name := spec[:len(spec)-len(numbers)], ""
	if space, rest, named := strings.Cut(numbers, "("); named {
		name, rest, _ = strings.Cut(rest, "):")
		numbers = space + ":" + rest
	}
	n := layoutNumbers(numbers)
	if len(n) < 3 || len(n) > 5 || slices.Contains(n[1:], 0) {
		return errMalformed
	}
	pointer := PointerLayout{AddrSpace: n[0], Bits: n[1], ABI: n[2], Preferred: n[min(3, len(n)-1)], IndexBits: n[1]}
	if len(n) == 5 {
		pointer.IndexBits = n[4]
	}
	if pointer.IndexBits > pointer.Bits {
		return errors.New("has an index that is wider than the pointer")
	}
	if name != "" {
		l.spaceNames[name] = pointer.AddrSpace
	}
	l.addPointerFlags(flags, pointer.AddrSpace)
	l.Pointers = replace(l.Pointers, pointer, func(p PointerLayout) bool { return p.AddrSpace == n[0] })
	return checkAlignments(pointer.ABI, pointer.Preferred)
}

func (l *DataLayout) addPointerFlags(flags string, space int) {
	for _, flag := range flags {
		switch flag {
		case 'u', 'e': // unstable, or with external state
			l.addSetting(LayoutSetting{Name: "non_integral", Number: space})
		case 'o':
			l.addSetting(LayoutSetting{Name: "null_all_ones", Number: space})
		case 'z': // null is all zeros, as it is by default
		default:
			l.addSetting(LayoutSetting{Name: "other", Text: "p" + string(flag) + strconv.Itoa(space)})
		}
	}
}

func (l *DataLayout) addAlignment(kind, spec string) error {
	n := layoutNumbers(spec)
	if len(n) < 2 || len(n) > 3 || kind == "aggregate" && n[0] != 0 || kind != "aggregate" && slices.Contains(n, 0) {
		return errMalformed
	}
	l.Alignments = replace(l.Alignments, Alignment{kind, n[0], n[1], n[len(n)-1]},
		func(a Alignment) bool { return a.Kind == kind && a.Bits == n[0] })
	return checkAlignments(n[1], n[len(n)-1])
}

func checkAlignments(abi, preferred int) error {
	switch {
	case (abi|preferred)%8 != 0 || abi&(abi-1) != 0 || preferred&(preferred-1) != 0:
		return errors.New("has an alignment that is not 8 bits times a power of two")
	case preferred < abi:
		return errors.New("prefers less alignment than it requires")
	}
	return nil
}

func (l *DataLayout) addEach(name, list string) error {
	numbers := layoutNumbers(list)
	if numbers == nil {
		return errMalformed
	}
	for _, n := range numbers {
		l.addSetting(LayoutSetting{Name: name, Number: n})
	}
	return nil
}

func (l *DataLayout) addSetting(setting LayoutSetting) {
	l.Settings = replace(l.Settings, setting, func(s LayoutSetting) bool { return s == setting })
}

func (l *DataLayout) setNumber(name, text string) error {
	n := layoutNumbers(text)
	if len(n) != 1 {
		return errMalformed
	}
	l.set(LayoutSetting{Name: name, Number: n[0]})
	return nil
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
