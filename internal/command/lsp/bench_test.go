package lsp

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"go.lsp.dev/protocol"

	"github.com/irdl/irdl/engine"
	"github.com/irdl/irdl/rules"
)

// BenchmarkAnswers edits the largest file of the largest built-in pack, in a workspace of all packs.
// Each round is a change of the text and then an answer about it, through the protocol.
func BenchmarkAnswers(b *testing.B) {
	largest := largestFile()
	e := startIn(b, must(filepath.Abs("../../..")), "")
	e.check(e.Initialized(b.Context(), &protocol.InitializedParams{}))
	index := newFile("", "", largest.Text).index()
	own := index.Statements[len(index.Statements)-1].Head.Name
	ctx := b.Context()
	references := func(at protocol.TextDocumentPositionParams) int {
		return len(must(e.References(ctx, &protocol.ReferenceParams{TextDocumentPositionParams: at})))
	}
	completion := func(at protocol.TextDocumentPositionParams) int {
		return len(must(e.Completion(ctx, &protocol.CompletionParams{TextDocumentPositionParams: at})).(*protocol.CompletionList).Items)
	}
	problems := func(protocol.TextDocumentPositionParams) int {
		for {
			if params := <-e.published; params.Version == protocol.NewOptional(e.version) {
				return len(params.Diagnostics)
			}
		}
	}
	for _, job := range []struct {
		name, typed string
		ask         func(protocol.TextDocumentPositionParams) (size int)
	}{
		{"syntax-error", "inst(‸", problems},
		{"unknown-relation", "nothing(X).‸", problems},
		{"completion", "e‸", completion},
		{"words", `inst(X, _, "‸").`, completion},
		{"hover", "‸" + own + "(", func(at protocol.TextDocumentPositionParams) int {
			return len(must(e.Hover(ctx, &protocol.HoverParams{TextDocumentPositionParams: at})).Contents.(*protocol.MarkupContent).Value)
		}},
		{"definition", "‸" + own + "(", func(at protocol.TextDocumentPositionParams) int { return len(e.definition(at)) }},
		{"references", "‸inst(X, _, _).", references},
		{"rename", "‸" + own + "(", func(at protocol.TextDocumentPositionParams) int {
			return len(must(e.Rename(ctx, &protocol.RenameParams{TextDocumentPositionParams: at, NewName: "renamed_relation"})).Changes)
		}},
		{"outline", "‸", func(at protocol.TextDocumentPositionParams) int {
			return len(must(e.DocumentSymbol(ctx, &protocol.DocumentSymbolParams{TextDocument: at.TextDocument})).(protocol.DocumentSymbolSlice))
		}},
	} {
		b.Run(job.name, func(b *testing.B) {
			round := func() {
				if job.ask(e.write(largest.Name, fmt.Sprintf("%stried(X, %d) :- %s", largest.Text, e.version, job.typed))) == 0 {
					b.Fatal("the answer is empty")
				}
			}
			round()
			for b.Loop() {
				round()
			}
		})
	}
}

func largestFile() engine.File {
	size := func(pack rules.Pack) (bytes int) {
		for _, f := range must(pack.Files()) {
			bytes += len(f.Text)
		}
		return bytes
	}
	pack := slices.MaxFunc(rules.BuiltIn, func(a, b rules.Pack) int { return cmp.Compare(size(a), size(b)) })
	return slices.MaxFunc(must(pack.Files()), func(a, b engine.File) int { return cmp.Compare(len(a.Text), len(b.Text)) })
}
