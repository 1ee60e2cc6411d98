package lsp

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"reflect"
	"slices"

	"go.lsp.dev/protocol"

	"github.com/irdl/irdl/internal/core"
	"github.com/irdl/irdl/rules"
)

// Settings choose modules and rules, as a command's paths and flags do.
type Settings struct {
	Modules      []string `json:"modules"`
	Rules        []string `json:"rules"`
	Packs        []string `json:"packs"`
	PackPath     []string `json:"packPath"`
	Define       []string `json:"define"`
	WholeProgram bool     `json:"wholeProgram"`
}

// parseSettings takes an editor's, with or without their section "irdl". What they leave out is as in the defaults.
func parseSettings(text []byte, defaults Settings) (Settings, error) {
	if len(text) == 0 || string(text) == "[]" { // Lua has no empty object
		return defaults, nil
	}
	var entries map[string]json.RawMessage
	if json.Unmarshal(text, &entries) == nil {
		if section, ok := entries["irdl"]; ok {
			return parseSettings(section, defaults)
		}
		maps.DeleteFunc(entries, func(_ string, entry json.RawMessage) bool { return entry[0] == '{' }) // the sections of other servers
		text, _ = json.Marshal(entries)                                                                 // it has just been read
	}
	settings := defaults.under("") // a copy, since decoding reuses slices
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&settings); err != nil {
		return defaults, fmt.Errorf("%w; there are the lists modules, rules, packs, packPath and define, and the flag wholeProgram", err)
	}
	return settings, nil
}

// under returns the settings with each relative path as one within a folder.
func (s Settings) under(folder string) Settings {
	within := func(paths []string) (absolute []string) {
		for _, path := range paths {
			if !filepath.IsAbs(path) {
				path, _ = filepath.Abs(filepath.Join(folder, path)) // without a working folder, reading it fails
			}
			absolute = append(absolute, filepath.Clean(path))
		}
		return absolute
	}
	s.Modules, s.Rules, s.PackPath = within(s.Modules), within(s.Rules), within(s.PackPath)
	s.Packs, s.Define = slices.Clone(s.Packs), slices.Clone(s.Define)
	for i, pack := range s.Packs {
		if filepath.Base(pack) != pack {
			s.Packs[i] = within([]string{pack})[0]
		}
	}
	return s
}

// configure adopts an editor's settings, and tells the user what is wrong with them.
func (s *server) configure(text []byte) Settings {
	settings, err := parseSettings(text, s.defaults)
	settings = settings.under(append(s.workspace.roots, ".")[0])
	inForce := settings
	inForce.PackPath = slices.Concat(settings.PackPath, s.config.Settings.under(".").PackPath)
	if !reflect.DeepEqual(inForce, s.workspace.settings) {
		s.workspace = newWorkspace(s.files, s.workspace.roots, inForce)
	}
	if err == nil {
		err = s.workspace.fault
	}
	if _, wrong := core.ParseSettings(settings.Define, rules.BuiltIn); err == nil {
		err = wrong
	}
	if err != nil {
		s.show(protocol.MessageTypeError, "irdl's settings: "+err.Error())
	}
	if len(settings.Modules) == 0 {
		s.modules = nil
	} else if s.modules == nil || !slices.Equal(s.modules.paths, settings.Modules) {
		s.modules = &modules{server: s, paths: settings.Modules, refuted: map[string]bool{}}
	}
	return settings
}
