package logic

import (
	"slices"
	"strings"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/engine/internal/syntax"
)

// A template is a relation that depends on parameters. It is checked as it stands, with its parameters as empty relations.

type parameterKind uint8

const (
	required parameterKind = iota + 1
	optional
)

// application is what the descriptor instance("template", {/parameter: "relation"}) says.
type application struct {
	template  *Relation
	arguments []argument
	// like, if set, is another instance, which has the arguments.
	like *Relation
	at   syntax.Span
}

type argument struct {
	label    syntax.Term
	relation *Relation
	at       syntax.Span
}

// names reports whether the argument's label is the name of a parameter, with or without its package.
func (a argument) names(parameter *Relation) bool {
	label, name := a.label.Value.Symbol[1:], strings.TrimPrefix(parameter.Name, HiddenPrefix)
	return label == name || label == bareName(name)
}

func bareName(relation string) string { return relation[strings.LastIndexByte(relation, '.')+1:] }

// IsTemplate reports whether the relation has rows only in its instances.
func (r *Relation) IsTemplate() bool {
	return slices.ContainsFunc(r.parameters, func(p *Relation) bool { return p.parameter == required })
}

func (c *compiler) readParameter(r *Relation, descr syntax.Term) {
	switch {
	case len(descr.Args) == 0:
		r.parameter = required
	case len(descr.Args) == 1 && isName(descr.Args[0]) && descr.Args[0].Value.Symbol == "/optional":
		r.parameter = optional
	default:
		c.errorf(descr.Span, "expected parameter() or parameter(/optional)")
	}
}

func (c *compiler) readInstance(r *Relation, descr syntax.Term) {
	const expected = `expected instance("TEMPLATE", {/PARAMETER: "RELATION", ...}) or instance("TEMPLATE", "ANOTHER INSTANCE")`
	named := func(term syntax.Term) *Relation {
		if !term.IsString() {
			c.errorf(term.Span, expected)
			return nil
		}
		return c.resolve(r.owner, c.meant(r.owner, term.Value.Symbol), term.Span)
	}
	if len(descr.Args) != 2 {
		c.errorf(descr.Span, expected)
		return
	}
	before, given := len(c.messages), descr.Args[1]
	a := &application{template: named(descr.Args[0]), at: descr.Span}
	if given.Name != "fn:struct" || len(given.Args)%2 != 0 {
		a.like, given.Args = named(given), nil
	}
	for field := range slices.Chunk(given.Args, 2) {
		if !isName(field[0]) || slices.ContainsFunc(a.arguments, func(other argument) bool { return sameName(other.label, field[0]) }) {
			c.errorf(field[0].Span, "each parameter is given once, by its name, as in /edge")
		}
		a.arguments = append(a.arguments, argument{field[0], named(field[1]), field[1].Span})
	}
	if len(c.messages) == before {
		r.application = a
	}
}

// inheritModes makes an instance deferred if its template is.
func (c *compiler) inheritModes(r *Relation, _ *syntax.Decl) {
	if r.application == nil {
		return
	}
	template := r
	for steps := 0; template.application != nil && steps <= len(c.ordered); steps++ {
		template = template.application.template
	}
	switch a := r.application; {
	case template.application != nil:
		c.errorf(a.at, "%s is an instance of itself", r.Name)
	case len(r.Columns) != len(a.template.Columns):
		c.errorf(r.Span, "%s has %s, not %d", a.template.signature(), Count(len(a.template.Columns), "column"), len(r.Columns))
	case r.Open || r.Graph != nil || r.parameter != 0:
		c.errorf(r.Span, "an instance cannot be open, a graph operator or a parameter")
	case a.like != nil && (a.like.application == nil || a.like.application.like != nil):
		c.errorf(a.at, "%s is no instance that lists its arguments", a.like.Name)
	default:
		if a.like != nil {
			a.arguments = a.like.application.arguments
		}
		if !r.Deferred() {
			r.Modes = template.Modes
		}
		return
	}
	r.application, r.incomplete = nil, true
}

func (r *Relation) signature() string { return r.Name + "(" + strings.Join(r.Columns, ", ") + ")" }

// findParameters tells each relation on which parameters it depends. An instance depends only on its arguments.
func (c *compiler) findParameters() {
	parameters := slices.DeleteFunc(slices.Clone(c.ordered), func(r *Relation) bool { return r.parameter == 0 || r.saved })
	if len(parameters) == 0 {
		return
	}
	readers := map[*Relation][]*Relation{}
	generic := map[string]bool{}
	for _, r := range c.ordered {
		generic[r.owner] = generic[r.owner] || r.parameter != 0 || r.application != nil
	}
	for _, file := range c.files {
		pkg := file.Package.Name
		if !generic[pkg] && slices.Contains(c.Vetted, pkg) {
			continue
		}
		c.references(file, false, func(from, to string) {
			reader, read := c.find(pkg, from), c.find(pkg, to)
			if reader != nil && reader.application == nil && reader.owner == pkg && !reader.Global {
				readers[read] = append(readers[read], reader)
			}
		})
	}
	for _, r := range c.ordered {
		if r.application != nil {
			for _, given := range r.application.arguments {
				readers[given.relation] = append(readers[given.relation], r)
			}
		}
	}
	for _, parameter := range parameters {
		worklist([]*Relation{parameter}, func(r *Relation, again func(...*Relation)) {
			if !slices.Contains(r.parameters, parameter) {
				r.parameters = append(r.parameters, parameter)
				again(readers[r]...)
			}
		})
	}
	for _, r := range c.ordered {
		if r.saved {
			continue
		}
		if r.parameter != 0 {
			r.addDoc("A parameter of templates.")
		} else if r.parameters != nil {
			r.addDoc("A template over " + describeParameters(r.parameters) + ".")
		}
	}
}

func describeParameters(parameters []*Relation) string {
	var texts []string
	for _, p := range parameters {
		text := strings.TrimPrefix(p.signature(), p.owner+".")
		if p.parameter == optional {
			text = "optionally " + text
		}
		texts = append(texts, text)
	}
	return strings.Join(texts, ", ")
}

// read returns the relation that a premise of the present instance reads in place of the one that it names.
func (l *lowering) read(r *Relation, at syntax.Span) *Relation {
	if l.instance != nil {
		return l.instance.relation(r)
	}
	if l.concrete && r.IsTemplate() {
		l.fail(at, `%s depends on the parameters %s; read an instance, which is declared with instance("%[1]s", {...})`, r.Name, describeParameters(r.parameters))
	}
	return r
}

// refusePrivateArguments reports what readInstance could not, since privacy is settled after it.
func (c *compiler) refusePrivateArguments() {
	for _, r := range c.ordered {
		if r.application == nil {
			continue
		}
		for _, given := range r.application.arguments {
			if given.relation.Private {
				c.resolve(r.owner, given.relation.Name, given.at)
			}
		}
	}
}

// checkApplication reports the arguments of an instance that do not suit its template, and those that it lacks.
func (c *compiler) checkApplication(a *application) {
	var labels []string
	for _, p := range a.template.parameters {
		labels = append(labels, "/"+bareName(p.Name))
	}
	before := len(c.messages)
	for _, given := range a.arguments {
		at := slices.IndexFunc(a.template.parameters, given.names)
		switch {
		case at < 0 && a.like == nil:
			c.errorf(given.label.Span, "%s has no parameter %s%s", a.template.Name, given.label.Value.Symbol, adviseName(given.label.Value.Symbol, labels))
		case at >= 0 && len(given.relation.Columns) != len(a.template.parameters[at].Columns):
			c.errorf(given.at, "%s cannot stand for %s, which has %s", given.relation.signature(), a.template.parameters[at].signature(),
				Count(len(a.template.parameters[at].Columns), "column"))
		}
	}
	if len(c.messages) > before {
		return
	}
	for _, p := range a.template.parameters {
		if p.parameter == required && !slices.ContainsFunc(a.arguments, func(given argument) bool { return given.names(p) }) {
			c.errorf(a.at, "this instance gives no relation for %s, which is declared at %s", p.signature(), p.Span.Position())
		}
	}
}

// checkArguments holds the types of the arguments, once they are inferred, against those that the parameters declare.
func (c *compiler) checkArguments() {
	for _, r := range c.ordered {
		if r.application == nil || r.instance != nil || len(r.Rules) == 0 {
			continue
		}
		for _, given := range r.application.arguments {
			for _, p := range r.application.template.parameters {
				for column := 0; p.Typed && given.names(p) && column < len(p.Columns); column++ {
					if has := given.relation.Types[column]; has != 0 && has&p.Types[column] == 0 {
						c.errorf(given.at, "column %s of %s is %s, but the parameter at %s wants %s", given.relation.Columns[column],
							given.relation.Name, c.TypeNames.Format(has), p.Span.Position(), c.TypeNames.Format(p.Types[column]))
					}
				}
			}
		}
	}
}

// dropRepeats drops the errors of instances that their templates have too.
func (c *compiler) dropRepeats() {
	all := slices.Clone(c.messages)
	c.messages = slices.DeleteFunc(c.messages, func(m *diag.Message) bool {
		return c.repeats[m] && slices.ContainsFunc(all, func(other *diag.Message) bool {
			return !c.repeats[other] && !other.Warning && other.Position == m.Position
		})
	})
}
