package core

import (
	"context"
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

// Settings are facts that were typed as NAME=VALUE.
type Settings struct {
	list []setting
	// owners holds the packs that they are for.
	owners rules.Library
}

// ParseSettings reads settings for the packs of a library, or for the user's own relations.
func ParseSettings(texts []string, library rules.Library) (s Settings, err error) {
	for _, text := range texts {
		setting, err := parseSetting(text)
		if err != nil {
			return s, err
		}
		s.list = append(s.list, setting)
		if pack, ok := library.Find(setting.pack()); ok {
			s.owners = append(s.owners, pack)
		}
	}
	return s, nil
}

// compile adds the settings to an input as facts, and checks it. A value is read as the type of its column, which
// takes a program to know. Its looks nearly always tell the same, and spare the rules a second check.
func (s Settings) compile(ctx context.Context, compiler *engine.Compiler, input engine.Input) (engine.Input, *engine.Program, error) {
	if guessed, err := s.addTo(input, nil); err == nil && len(s.owners) == len(s.list) {
		program, err := compiler.CompileContext(ctx, guessed)
		if len(s.list) == 0 || err == nil && s.bearsOut(program) {
			return guessed, program, err
		}
	}
	probe := input
	probe.Support = slices.Concat(input.Support, Loading(s.owners))
	// This fails if only a setting defines a relation. Any other fault will show again.
	declared, _ := compiler.CompileContext(ctx, probe)
	input, err := s.addTo(input, declared)
	if err != nil {
		return input, nil, err
	}
	program, err := compiler.CompileContext(ctx, input)
	return input, program, err
}

// bearsOut reports whether a program declares each setting as its looks suggested.
func (s Settings) bearsOut(program *engine.Program) bool {
	return !slices.ContainsFunc(s.list, func(setting setting) bool {
		relation, _ := program.Declaration(setting.name)
		guessed, _ := setting.fact(nil)
		fact, err := setting.fact(program)
		return err != nil || fact != guessed || !relation.Declared
	})
}

func (s Settings) addTo(input engine.Input, declared *engine.Program) (engine.Input, error) {
	var facts strings.Builder
	for _, setting := range s.list {
		fact, err := setting.fact(declared)
		if err != nil {
			return input, err
		}
		facts.WriteString(fact + "\n")
	}
	if len(s.list) > 0 {
		input.Support = append(slices.Clip(input.Support), engine.File{Name: engine.SettingsFile, Text: facts.String()})
	}
	return input, nil
}

// fact writes the setting as the relation of a program takes it. The program may be nil.
func (s setting) fact(program *engine.Program) (string, error) {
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

func settable(program *engine.Program) []string {
	var names []string
	for _, relation := range program.Declarations() {
		if len(relation.Columns) <= 1 && relation.Position.File != "" && (relation.Open || !strings.Contains(relation.Name, ".")) {
			names = append(names, relation.Name)
		}
	}
	return names
}

// RequireRead returns an error for a setting of a pack that some rules do not load by themselves.
func (s Settings) RequireRead(loads func(pkg string) bool) error {
	for _, setting := range s.list {
		if pack, ok := s.owners.Find(setting.pack()); ok && !loads(setting.pack()) {
			return setting.errorf("no chosen rule reads it; add -p %s", pack.Name)
		}
	}
	return nil
}
