package lsp

import (
	"context"
	"errors"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/engine/ruletext"
)

// DocumentSymbol has an entry for each run of statements about one relation.
func (s *server) DocumentSymbol(_ context.Context, params *protocol.DocumentSymbolParams) (protocol.DocumentSymbolResult, error) {
	f, err := s.files.at(params.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	symbols := protocol.DocumentSymbolSlice{}
	for _, statement := range f.index().Statements {
		head, whole := statement.Head, f.rangeOf(statement.Span)
		if last := len(symbols) - 1; last >= 0 && symbols[last].Name == head.Name {
			symbols[last].Range.End = whole.End
		} else if head.Name != "" {
			symbols = append(symbols, protocol.DocumentSymbol{Name: head.Name, Detail: new(headVariables(statement)),
				Kind: kindOf(statement), Range: whole, SelectionRange: f.rangeOf(head.Span)})
		}
	}
	return symbols, nil
}

// headVariables names the columns of a head, as far as it has variables for them.
func headVariables(statement ruletext.Statement) string {
	var names []string
	for _, m := range statement.Mentions[1:] {
		if m.Role == ruletext.Read {
			break
		} else if m.Role == ruletext.Variable && m.In == statement.Head.Name {
			names = append(names, m.Name)
		}
	}
	return strings.Join(names, ", ")
}

func kindOf(statement ruletext.Statement) protocol.SymbolKind {
	switch {
	case statement.DefinesType():
		return protocol.SymbolKindEnum
	case slices.Contains(statement.Descriptors, "constant"):
		return protocol.SymbolKindConstant
	}
	return protocol.SymbolKindFunction
}

// Formatting changes nothing in a file with a syntax error, which the user already sees.
func (s *server) Formatting(_ context.Context, params *protocol.DocumentFormattingParams) ([]protocol.TextEdit, error) {
	f, err := s.files.at(params.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	formatted, err := ruletext.Format(f.name, f.raw)
	if _, malformed := errors.AsType[diag.List](err); malformed || err == nil && formatted == strings.TrimPrefix(f.raw, byteOrderMark) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return []protocol.TextEdit{{Range: f.rangeOf(ruletext.Span{End: len(f.text)}), NewText: formatted}}, nil
}

// tokenTypes has the protocol's name for each class.
var tokenTypes = [...]string{
	ruletext.CommentClass: "comment", ruletext.KeywordClass: "keyword", ruletext.OperatorClass: "operator",
	ruletext.RelationClass: "function", ruletext.FunctionClass: "macro", ruletext.PackageClass: "namespace",
	ruletext.VariableClass: "variable", ruletext.NameClass: "enumMember", ruletext.TypeClass: "type",
	ruletext.NumberClass: "number", ruletext.StringClass: "string",
}

func (s *server) SemanticTokensFull(_ context.Context, params *protocol.SemanticTokensParams) (*protocol.SemanticTokens, error) {
	f, err := s.files.at(params.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	// Each token counts from the start of the one before, or of its own line.
	data, last := []uint32{}, 0
	for span, class := range f.index().Classes() {
		for line := range strings.SplitSeq(f.slice(span), "\n") {
			if between := f.text[last:span.Start]; line != "" {
				data = append(data, uint32(strings.Count(between, "\n")), units(between[strings.LastIndexByte(between, '\n')+1:]), units(line), uint32(class), 0)
				last = span.Start
			}
			span.Start += len(line) + 1
		}
	}
	if len(data) > 0 {
		data[1] += f.markIn(data[0])
	}
	return &protocol.SemanticTokens{Data: data}, nil
}
