package diagram

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
)

// Format is the name of an output format.
type Format string

// The output formats.
const (
	DOT     Format = "dot"
	Mermaid Format = "mermaid"
	SVG     Format = "svg"
)

// Formats lists the output formats.
var Formats = []Format{DOT, Mermaid, SVG}

// FormatOf returns the format that a file's name asks for.
func FormatOf(path string) (Format, error) {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".svg":
		return SVG, nil
	case ".mmd", ".mermaid":
		return Mermaid, nil
	case ".dot", ".gv", "":
		return DOT, nil
	}
	return "", fmt.Errorf("%s does not end in .svg, .dot or .mmd, so its format is unknown", path)
}

// MaxSVGEdges is about where Graphviz starts to take minutes, for a picture that nobody can read.
const MaxSVGEdges = 2000

// Render returns the graph in a format.
func (g *Graph) Render(ctx context.Context, format Format) (string, error) {
	switch format {
	case Mermaid:
		return g.mermaid(), nil
	case SVG:
		return g.svg(ctx)
	default:
		return g.dot(), nil
	}
}

func (g *Graph) svg(ctx context.Context) (string, error) {
	if len(g.edges) > MaxSVGEdges {
		return "", fmt.Errorf("the graph has %d edges, and SVG is drawn for at most %d; narrow the goal, or write DOT and lay it out with sfdp", len(g.edges), MaxSVGEdges)
	}
	var stderr bytes.Buffer
	dot := exec.CommandContext(ctx, "dot", "-Tsvg")
	dot.Stdin, dot.Stderr = strings.NewReader(g.dot()), &stderr
	svg, err := dot.Output()
	switch {
	case ctx.Err() != nil:
		return "", ctx.Err()
	case errors.Is(err, exec.ErrNotFound):
		return "", errors.New("SVG needs dot on PATH: install Graphviz, or write DOT or Mermaid")
	case err != nil:
		return "", fmt.Errorf("dot: %w\n%s", err, bytes.TrimSpace(stderr.Bytes()))
	}
	return string(svg), nil
}

func (g *Graph) direction() string {
	if g.wide {
		return "LR"
	}
	return "TB"
}

func (g *Graph) dot() string {
	// Graphviz reads entities and backslash codes within quotes. XML has no U+FFFE and U+FFFF.
	quote := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;", "\uFFFE", `\\ufffe`, "\uFFFF", `\\uffff`).Replace
	var out strings.Builder
	fmt.Fprintf(&out, "digraph irdl {\n  graph [rankdir=%s, fontname=monospace, fontsize=12, style=rounded, color=gray60, labeljust=l]\n", g.direction())
	out.WriteString("  node [shape=box, fontname=monospace, fontsize=11, height=0.3, style=\"rounded,filled\", fillcolor=\"#e8f0fe\"]\n")
	out.WriteString("  edge [fontname=monospace, fontsize=10, arrowsize=0.7, color=gray30]\n")
	for i, group := range g.groups {
		indent := "  "
		if i > 0 {
			fmt.Fprintf(&out, "  subgraph cluster%d {\n    label=\"%s\"\n", i, quote(group.title))
			indent = "    "
		}
		for _, n := range group.nodes {
			label, style := join(n.name, quote, `\n`), ""
			if n.code != nil {
				label += `\n` + join(n.code, quote, `\l`) + `\l`
			}
			if n.square {
				style = `, style=filled, fillcolor="#f6f6f6"`
			}
			fmt.Fprintf(&out, "%sn%d [label=\"%s\"%s]\n", indent, n.number, label, style)
		}
		if i > 0 {
			out.WriteString("  }\n")
		}
	}
	for _, e := range g.edges {
		fmt.Fprintf(&out, "  n%d -> n%d", e.from, e.to)
		if e.label != "" {
			fmt.Fprintf(&out, " [label=\" %s\"]", quote(e.label))
		}
		out.WriteByte('\n')
	}
	return out.String() + "}\n"
}

func (g *Graph) mermaid() string {
	var out strings.Builder
	if g.code { // Mermaid would wrap its lines at about 25 characters
		out.WriteString("---\nconfig:\n  flowchart:\n    wrappingWidth: 900\n---\n")
	}
	fmt.Fprintf(&out, "flowchart %s\n", g.direction())
	for i, group := range g.groups {
		indent := "  "
		if i > 0 {
			fmt.Fprintf(&out, "  subgraph f%d [\"%s\"]\n    direction %s\n", i, quoteMermaid(group.title), g.direction())
			indent = "    "
		}
		for _, n := range group.nodes {
			shape := "%sn%d(\"%s\")\n"
			if n.square {
				shape = "%sn%d[\"%s\"]\n"
			}
			fmt.Fprintf(&out, shape, indent, n.number, cmp.Or(join(slices.Concat(n.name, n.code), quoteMermaid, "<br>"), " "))
		}
		if i > 0 {
			out.WriteString("  end\n")
		}
	}
	for _, e := range g.edges {
		label := ""
		if e.label != "" {
			label = `|"` + quoteMermaid(e.label) + `"|`
		}
		fmt.Fprintf(&out, "  n%d -->%s n%d\n", e.from, label, e.to)
	}
	return out.String()
}

// quoteMermaid writes as entity codes all that HTML, Markdown or Mermaid's own directives could read.
// That includes a space after n, since Mermaid finds "direction TB" even within quotes.
func quoteMermaid(text string) string {
	var out strings.Builder
	previous := ' '
	for _, r := range text {
		inWord := unicode.IsLetter(previous) || unicode.IsDigit(previous)
		switch {
		case unicode.IsLetter(r) || unicode.IsDigit(r) || r == ',',
			r == '%' && previous != '%', r == '@' && !inWord,
			r == '_' && inWord, r == '.' && unicode.IsLetter(previous), r == ' ' && previous != ' ' && previous != 'n':
			out.WriteRune(r)
		default:
			fmt.Fprintf(&out, "#%d;", r)
		}
		previous = r
	}
	return out.String()
}

func join(lines []string, quote func(string) string, separator string) string {
	quoted := make([]string, len(lines))
	for i, line := range lines {
		quoted[i] = quote(line)
	}
	return strings.Join(quoted, separator)
}
