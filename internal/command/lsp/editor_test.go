package lsp

import (
	"context"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/rogpeppe/go-internal/txtar"
	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

// editor is a client of a server in the same process.
type editor struct {
	testing.TB
	protocol.Server
	root      string
	buffers   map[string]string
	version   int32
	published chan *protocol.PublishDiagnosticsParams
	messages  chan string
	served    chan error
}

type listener struct {
	protocol.UnimplementedClient
	e *editor
}

func (l listener) PublishDiagnostics(_ context.Context, params *protocol.PublishDiagnosticsParams) error {
	l.e.published <- params
	return nil
}

func (l listener) ShowMessage(_ context.Context, params *protocol.ShowMessageParams) error {
	l.e.messages <- params.Message
	return nil
}

func (l listener) LogMessage(_ context.Context, params *protocol.LogMessageParams) error {
	l.e.Errorf("the server logged: %s", params.Message)
	return nil
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// start serves a folder with the files of an archive.
func start(tb testing.TB, archive, settings string) *editor {
	tb.Helper()
	root := filepath.Join(tb.TempDir(), "my räume")
	if err := txtar.Write(txtar.Parse([]byte(archive)), root); err != nil {
		tb.Fatal(err)
	}
	return startIn(tb, root, settings)
}

func startIn(tb testing.TB, root, settings string) *editor {
	tb.Helper()
	const room = 1 << 16
	e := &editor{TB: tb, root: root, buffers: map[string]string{}, published: make(chan *protocol.PublishDiagnosticsParams, room),
		messages: make(chan string, room), served: make(chan error, 1)}
	near, far := net.Pipe()
	config := Config{Timeout: 20 * time.Second, Cache: tb.TempDir()}
	go func() { e.served <- Serve(tb.Context(), far, config) }()
	conn := jsonrpc2.NewConn(jsonrpc2.NewStream(near), jsonrpc2.WithCodec(codec{}))
	conn.Go(tb.Context(), protocol.ClientHandler(listener{e: e}, jsonrpc2.MethodNotFoundHandler))
	tb.Cleanup(func() { e.check(near.Close()) })
	e.Server = protocol.ServerDispatcher(conn)
	params := &protocol.InitializeParams{InitializationOptions: []byte(settings)}
	params.WorkspaceFolders = protocol.NewNullable([]protocol.WorkspaceFolder{{URI: uri.File(root)}})
	params.Capabilities.TextDocument = &protocol.TextDocumentClientCapabilities{
		Completion: &protocol.CompletionClientCapabilities{CompletionItem: &protocol.ClientCompletionItemOptions{SnippetSupport: new(true)}}}
	must(e.Initialize(tb.Context(), params))
	return e
}

func (e *editor) check(err error) {
	if e.Helper(); err != nil {
		e.Fatal(err)
	}
}

func (e *editor) document(name string) protocol.TextDocumentIdentifier {
	if filepath.IsAbs(name) {
		return protocol.TextDocumentIdentifier{URI: uri.File(name)}
	}
	return protocol.TextDocumentIdentifier{URI: uri.File(filepath.Join(e.root, name))}
}

func (e *editor) text(location uri.URI) string {
	if text, open := e.buffers[location.FsPath()]; open {
		return text
	}
	return string(must(os.ReadFile(location.FsPath())))
}

// write opens or changes a buffer, and returns the place of the ‸ in its text.
func (e *editor) write(name, text string) protocol.TextDocumentPositionParams {
	before, after, _ := strings.Cut(text, "‸")
	document := e.document(name)
	_, open := e.buffers[document.URI.FsPath()]
	if e.version++; open {
		e.check(e.DidChange(e.Context(), &protocol.DidChangeTextDocumentParams{
			TextDocument:   protocol.VersionedTextDocumentIdentifier{TextDocumentIdentifier: document, Version: e.version},
			ContentChanges: []protocol.TextDocumentContentChangeEvent{&protocol.TextDocumentContentChangeWholeDocument{Text: before + after}}}))
	} else {
		e.check(e.DidOpen(e.Context(), &protocol.DidOpenTextDocumentParams{TextDocument: protocol.TextDocumentItem{URI: document.URI, Version: e.version, Text: before + after}}))
	}
	e.buffers[document.URI.FsPath()] = before + after
	return protocol.TextDocumentPositionParams{TextDocument: document, Position: endOf(before)}
}

// point opens a file as it is, and returns the place of the ‸ in a piece of it.
func (e *editor) point(name, piece string) protocol.TextDocumentPositionParams {
	text, bare := e.text(e.document(name).URI), strings.Replace(piece, "‸", "", 1)
	if e.Helper(); !strings.Contains(text, bare) {
		e.Fatalf("%s lacks %s", name, bare)
	}
	return e.write(name, strings.Replace(text, bare, piece, 1))
}

func endOf(text string) protocol.Position {
	lines := strings.Split(text, "\n")
	return protocol.Position{Line: uint32(len(lines) - 1), Character: uint32(len(utf16.Encode([]rune(lines[len(lines)-1]))))}
}

// cut returns a text before a position, and from there on.
func cut(text string, at protocol.Position) (before, after string) {
	lines := strings.SplitAfter(text, "\n")
	before = strings.Join(lines[:at.Line], "") + string(utf16.Decode(utf16.Encode([]rune(lines[at.Line]))[:at.Character]))
	return before, text[len(before):]
}

// quote returns the name of a file, and the line and text of a range.
func (e *editor) quote(location uri.URI, at protocol.Range) string {
	upToEnd, _ := cut(e.text(location), at.End)
	_, within := cut(upToEnd, at.Start)
	return fmt.Sprintf("%s:%d %s", filepath.Base(location.FsPath()), at.Start.Line+1, within)
}

func (e *editor) quoteAll(locations []protocol.Location) (quotes []string) {
	for _, location := range locations {
		quotes = append(quotes, e.quote(location.URI, location.Range))
	}
	return quotes
}

// applied returns a file's text after some edits.
func (e *editor) applied(location uri.URI, edits []protocol.TextEdit) string {
	text := e.text(location)
	for _, edit := range slices.Backward(edits) {
		before, _ := cut(text, edit.Range.Start)
		_, after := cut(text, edit.Range.End)
		text = before + edit.NewText + after
	}
	return text
}

// awaitProblems waits until a file has just these.
func (e *editor) awaitProblems(name string, want ...string) {
	e.Helper()
	var got []string
	for stuck := time.After(4 * time.Second); ; {
		select {
		case <-stuck:
			e.Fatalf("got  %q\nwant %q", got, want)
		case params := <-e.published:
			if params.URI != e.document(name).URI {
				continue
			}
			got = nil
			for _, d := range params.Diagnostics {
				severity := map[protocol.DiagnosticSeverity]string{protocol.DiagnosticSeverityError: "error", protocol.DiagnosticSeverityWarning: "warning"}[d.Severity]
				got = append(got, fmt.Sprintf("%s: %s: %s", e.quote(params.URI, d.Range), severity, d.Message))
			}
			if slices.Equal(got, want) {
				return
			}
		}
	}
}

func (e *editor) same(what string, got []string, want ...string) {
	if e.Helper(); !slices.Equal(got, want) {
		e.Errorf("%s:\ngot  %q\nwant %q", what, got, want)
	}
}
