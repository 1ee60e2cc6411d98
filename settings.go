package irdl

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/engine"
	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/rules"
)

// setting is a fact that is given as NAME=VALUE, or as NAME alone if its relation has no columns.
type setting struct {
	text, name, value string
	hasValue          bool
}

func parseSetting(text string) (setting, error) {
	name, value, hasValue := strings.Cut(text, "=")
	s := setting{text, rules.PackageOf(name), value, hasValue}
	if valid, _ := regexp.MatchString(`^[a-z]\w*(\.\w+)*$`, s.name); !valid { // the pattern is sound
		return s, s.errorf("want NAME=VALUE, such as stack.frame_budget=512")
	}
	return s, nil
}

func (s setting) errorf(format string, args ...any) error {
	return fmt.Errorf("-D %s: %s", s.text, fmt.Sprintf(format, args...))
}

func (s setting) pack() string { return s.name[:max(strings.LastIndexByte(s.name, '.'), 0)] }

// withSettings adds the settings to an input as facts. A value is read as the type of its column,
// so the rules are compiled once without them.
func (s *RuleSet) withSettings(input Input) (Input, error) {
	if len(s.settings) == 0 {
		return input, nil
	}
	var owners rules.Library
	for _, setting := range s.settings {
		if pack, ok := s.Library.Find(setting.pack()); ok {
			owners = append(owners, pack)
		}
	}
	probe := input
	probe.Support = slices.Concat(input.Support, loading(owners))
	// This fails if only a setting defines a relation. Any other fault will show again.
	declared, _ := s.compiler.Compile(probe)
	var facts strings.Builder
	for _, setting := range s.settings {
		fact, err := setting.fact(declared)
		if err != nil {
			return input, err
		}
		facts.WriteString(fact + "\n")
	}
	input.Support = append(slices.Clip(input.Support), File{Name: engine.SettingsFile, Text: facts.String()})
	return input, nil
}

// fact writes the setting as the relation of a program takes it. The program may be nil.
func (s setting) fact(program *Program) (string, error) {
	columnType := "/any"
	if program != nil {
		relation, known := program.Declaration(s.name)
		switch {
		case !known:
			return "", s.errorf("there is no such relation%s", diag.Suggest(s.name, settable(program)))
		case s.pack() != "" && !relation.Open:
			return "", s.errorf("%s is not open%s", s.name, diag.Suggest(s.name, settable(program)))
		case len(relation.Columns) > 1:
			return "", s.errorf("%s has %d columns; write the fact in a file of rules", s.name, len(relation.Columns))
		case len(relation.Columns) == 0 && s.hasValue:
			return "", s.errorf("%s has no columns, so it takes no value", s.name)
		case len(relation.Columns) == 1 && !s.hasValue:
			return "", s.errorf("want %s=VALUE", s.name)
		case s.hasValue:
			columnType = relation.Columns[0].Type
		}
	}
	if !s.hasValue {
		return s.name + "().", nil
	}
	literal, err := s.literal(columnType)
	return s.name + "(" + literal + ").", err
}

func (s setting) literal(columnType string) (string, error) {
	types := strings.Split(columnType, "|")
	takes := func(name string) bool { return slices.Contains(types, name) || columnType == "/any" }
	base := 10 // 010 is ten
	if strings.Contains(s.value, "0x") {
		base = 0
	}
	if number, err := strconv.ParseInt(s.value, base, 64); err == nil && takes("/number") {
		return strconv.FormatInt(number, 10), nil
	}
	if number, err := strconv.ParseFloat(s.value, 64); err == nil && slices.Contains(types, "/float64") {
		return strconv.FormatFloat(number, 'e', 16, 64), nil
	}
	if name, _ := regexp.MatchString(`^(/[\w-]+)+$`, s.value); name && slices.Contains(types, "/name") { // the pattern is sound
		return s.value, nil
	}
	if kind, ok := engine.CompositeType(s.value); ok && takes(kind) {
		return s.value, nil
	}
	if !slices.ContainsFunc(types, func(name string) bool { return !slices.Contains(unquotedTypes, name) }) {
		return "", s.errorf("want a value of type %s", columnType)
	}
	return value.Quote(s.value), nil
}

var unquotedTypes = []string{"/number", "/float64", "/name", "/list", "/pair", "/map", "/struct"}

func settable(program *Program) []string {
	var names []string
	for _, relation := range program.Declarations() {
		if len(relation.Columns) <= 1 && relation.Position.File != "" && (relation.Open || !strings.Contains(relation.Name, ".")) {
			names = append(names, relation.Name)
		}
	}
	return names
}

// RequireSettingsRead returns an error for a setting of a pack that the rules do not load.
// A check that takes a budget and never looks at it would pass in silence.
func (s *RuleSet) RequireSettingsRead() error {
	if len(s.settings) == 0 {
		return nil
	}
	program, _ := s.compiler.Compile(s.input("")) // Compile reports any fault
	for _, setting := range s.settings {
		if pack, ok := s.Library.Find(setting.pack()); ok && program != nil {
			if _, loaded := program.Declaration(setting.name); !loaded {
				return setting.errorf("no chosen rule reads it; add -p %s", pack.Name)
			}
		}
	}
	return nil
}
