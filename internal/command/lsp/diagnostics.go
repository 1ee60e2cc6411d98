package lsp

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/engine"
	"github.com/irdl/irdl/engine/ruletext"
	"github.com/irdl/irdl/rules"
)

// report is what is wrong with a unit, by the names of files. It has an entry for each open one.
type report map[string]publication

// publication is the problems of one state of a file.
type publication struct {
	uri      uri.URI
	version  protocol.Optional[int32]
	problems []problem
}

type problem struct {
	at      protocol.Range
	text    string
	warning bool
}

func newReport(t *task) report {
	r := report{}
	for _, f := range t.open {
		r.add(f)
	}
	return r
}

func (r report) add(f *file, problems ...problem) {
	r[f.name] = publication{f.uri, f.version, append(r[f.name].problems, problems...)}
}

// failureReport is for rules that could not be checked at all.
func failureReport(t *task, err error) report {
	r := newReport(t)
	for _, f := range t.open {
		r.add(f, problem{text: err.Error()})
	}
	return r
}

func (s *server) reportOf(t *task, draft *engine.Draft) report {
	r, damaged := newReport(t), map[symbol]bool{}
	if f := t.open[0]; t.pack == nil && !slices.Contains(s.workspace.settings.Rules, f.name) {
		if pack, _ := packOf(f); filepath.IsAbs(pack.Dir) && len(s.files.ofPack(pack)) > 0 {
			r.add(f, problem{text: "each file of this pack must start with: Package " + rules.PackageOf(pack.Name) + "!", warning: true})
		}
	}
	for i, message := range slices.Concat(draft.Malformed, draft.Messages, s.modules.unrefuted(draft.Doubts())) {
		f, err := s.files.read(message.File)
		if err != nil { // the user's rules have upset a built-in pack
			r.add(t.open[0], problem{text: fmt.Sprint(message.Position, ": ", message.Text), warning: message.Warning})
			continue
		}
		span, u := f.spanOf(message), s.workspace.unitOf(f)
		statement := f.index().StatementBefore(span.Start)
		if head := statement.Head; i < len(draft.Malformed) && head.Name != "" {
			of := u.resolve(f, head.Name)
			if _, known := draft.Declaration(of.name); !known || head.Role == ruletext.Declared {
				damaged[of] = true
			}
		} else if len(damaged) > 0 && slices.ContainsFunc(statement.Mentions, func(m ruletext.Mention) bool { return m.NamesRelation() && damaged[u.resolve(f, m.Name)] }) {
			continue // it may only echo a syntax error in the declaration of what it names
		}
		r.add(f, problem{f.rangeOf(span), message.Text, message.Warning})
	}
	return r
}

func hasErrors(draft *engine.Draft) bool {
	return len(draft.Malformed) > 0 || slices.ContainsFunc(draft.Messages, func(m *diag.Message) bool { return !m.Warning })
}

// publish sends the problems of the files for which they, or the version, have changed.
func (s *server) publish() {
	all := map[string]publication{}
	for name, before := range s.published {
		all[name] = publication{uri: before.uri}
	}
	for _, key := range slices.Sorted(maps.Keys(s.workspace.units)) {
		for name, p := range s.workspace.units[key].report {
			all[name] = p.merged(all[name])
		}
	}
	for name, p := range all {
		if before, known := s.published[name]; !known || before.version != p.version || !slices.Equal(before.problems, p.problems) {
			s.published[name] = p
			_ = s.client.PublishDiagnostics(s.life, p.params()) // which fails only once the editor has gone
		}
	}
}

// merged joins what two units say of a file. One may have yet to see its last change.
func (p publication) merged(other publication) publication {
	mine, _ := p.version.Get()
	if theirs, _ := other.version.Get(); theirs > mine {
		return other
	} else if theirs == mine {
		p.problems = slices.Concat(other.problems, slices.DeleteFunc(slices.Clone(p.problems), func(x problem) bool { return slices.Contains(other.problems, x) }))
	}
	return p
}

func (p publication) params() *protocol.PublishDiagnosticsParams {
	diagnostics := make([]protocol.Diagnostic, len(p.problems))
	for i, problem := range p.problems {
		diagnostics[i] = protocol.Diagnostic{Range: problem.at, Severity: protocol.DiagnosticSeverityError,
			Source: protocol.NewOptional("irdl"), Message: protocol.String(problem.text)}
		if problem.warning {
			diagnostics[i].Severity = protocol.DiagnosticSeverityWarning
		}
	}
	return &protocol.PublishDiagnosticsParams{URI: p.uri, Version: p.version, Diagnostics: diagnostics}
}
