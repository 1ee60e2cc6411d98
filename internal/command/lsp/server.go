// Package lsp is the language server for files of rules.
//
// Requests are answered one at a time and in order, from the tokens of a file and a glance at its rules.
// After each change a background job checks the rules in full, and then counts rows.
package lsp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"sync"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/internal/command/compdb"
)

// Config is what a server starts with.
type Config struct {
	// Settings hold where the editor gives no others. Their PackPath follows the editor's.
	Settings Settings
	Options  irdl.Options
	Compile  compdb.Options
	// Timeout bounds one goal, and the counting of slow relations.
	Timeout time.Duration
	Version string
	// Cache is the folder into which built-in packs are written, so that editors can open them.
	Cache string
}

// ErrNoShutdown says that the editor asked the server to exit before it asked it to shut down.
var ErrNoShutdown = errors.New("exit came before shutdown")

type phase uint8

const (
	starting phase = iota
	serving
	shutDown
)

type server struct {
	protocol.UnimplementedServer
	config Config
	client protocol.Client
	life   context.Context //nolint:containedctx // background jobs outlive the requests that start them
	exit   context.CancelCauseFunc
	files  *fileSet

	// mutex guards all that follows. A handler holds it throughout.
	mutex     sync.Mutex
	phase     phase
	abilities abilities
	defaults  Settings // those of the command line and of initialize
	workspace *workspace
	modules   *modules // nil without any in the settings
	// stopJob ends the background job, and stopCounting just its last part.
	stopJob, stopCounting context.CancelFunc
	stopGoal              context.CancelCauseFunc
	goals                 int                    // those that are running
	published             map[string]publication // by the name of a file
	counted               chan struct{}          // closed once the job has ended
}

// abilities are those of the editor.
type abilities struct{ snippets, refreshesHints bool }

// Serve talks to one editor until that asks it to exit or hangs up.
func Serve(ctx context.Context, editor io.ReadWriteCloser, config Config) error {
	conn := jsonrpc2.NewConn(jsonrpc2.NewStream(editor), jsonrpc2.WithCodec(codec{}))
	s := &server{config: config, client: protocol.ClientDispatcher(conn), files: newFileSet(config.Cache),
		stopJob: func() {}, stopCounting: func() {}, stopGoal: func(error) {}, published: map[string]publication{}}
	s.life, s.exit = context.WithCancelCause(ctx)
	handle := protocol.CancelHandler(s.inTurn(protocol.ServerHandler(s, jsonrpc2.MethodNotFoundHandler)))
	conn.Go(s.life, func(ctx context.Context, request *jsonrpc2.Request) (any, error) {
		// The library reuses a request's context, which a child would go on watching.
		return handle(context.WithoutCancel(ctx), request)
	})
	select {
	case <-conn.Done():
		s.exit(conn.Err())
	case <-s.life.Done():
	}
	if err := context.Cause(s.life); !errors.Is(err, context.Canceled) && !errors.Is(err, io.EOF) {
		return err
	}
	return nil
}

// codec is the protocol's own. The library installs it only with a handler that loses the order of changes.
type codec struct{}

func (codec) Marshal(v any) ([]byte, error)      { return protocol.Marshal(v) }
func (codec) Unmarshal(data []byte, v any) error { return protocol.Unmarshal(data, v) }

// inTurn makes a handler hold the mutex, and keeps its failures from ending the connection.
func (s *server) inTurn(handle jsonrpc2.Handler) jsonrpc2.Handler {
	return func(ctx context.Context, request *jsonrpc2.Request) (result any, err error) {
		s.mutex.Lock()
		defer s.mutex.Unlock()
		switch method := request.Method(); {
		case method == protocol.MethodExit:
		case s.phase == starting && method != protocol.MethodInitialize:
			err = jsonrpc2.NewError(jsonrpc2.Code(protocol.ErrorCodesServerNotInitialized), "initialize must come first")
		case s.phase == shutDown:
			err = jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server has shut down")
		}
		if err == nil {
			err = guarded(func() (err error) {
				result, err = handle(ctx, request)
				return err
			})
		}
		if err != nil && !request.IsCall() {
			s.log(err)
			return nil, nil
		}
		return result, err
	}
}

// guarded turns a panic into an error, since half-written rules must not cost the user the server.
func guarded(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("this is a fault of irdl: %v\n%s", cause, debug.Stack())
		}
	}()
	return work()
}

// aside lets other requests go on while a handler does some slow work, which must not touch what the mutex guards.
func (s *server) aside(ctx context.Context, work func()) {
	s.mutex.Unlock()
	defer s.mutex.Lock()
	jsonrpc2.Async(ctx)
	work()
}

func (s *server) background(job func() error) {
	go func() {
		if err := guarded(job); err != nil && !errors.Is(err, context.Canceled) {
			s.log(err)
		}
	}()
}

// Sending fails only once the editor has gone, and then Serve returns.

func (s *server) log(err error) {
	_ = s.client.LogMessage(s.life, &protocol.LogMessageParams{Type: protocol.MessageTypeError, Message: err.Error()})
}

func (s *server) show(kind protocol.MessageType, text string) {
	_ = s.client.ShowMessage(s.life, &protocol.ShowMessageParams{Type: kind, Message: text})
}

// refusal is the answer to a request that is well formed, but cannot be met.
func refusal(format string, args ...any) error {
	return jsonrpc2.Errorf(jsonrpc2.Code(protocol.LSPErrorCodesRequestFailed), format, args...)
}

func (s *server) Initialize(_ context.Context, params *protocol.InitializeParams) (*protocol.InitializeResult, error) {
	s.phase, s.abilities = serving, abilitiesOf(params.Capabilities)
	s.workspace = newWorkspace(s.files, rootsOf(params), Settings{})
	s.defaults = s.config.Settings.under(".")
	s.defaults.PackPath = nil
	s.defaults = s.configure(params.InitializationOptions)
	yes := protocol.Boolean(true)
	return &protocol.InitializeResult{
		ServerInfo: protocol.ServerInfo{Name: "irdl", Version: protocol.NewOptional(s.config.Version)},
		Capabilities: protocol.ServerCapabilities{
			TextDocumentSync:           &protocol.TextDocumentSyncOptions{OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindFull), Save: yes},
			CompletionProvider:         &protocol.CompletionOptions{TriggerCharacters: []string{".", ":", "/", `"`}},
			SignatureHelpProvider:      &protocol.SignatureHelpOptions{TriggerCharacters: []string{"(", ","}},
			RenameProvider:             &protocol.RenameOptions{PrepareProvider: new(true)},
			ExecuteCommandProvider:     protocol.ExecuteCommandOptions{Commands: []string{runCommand}},
			SemanticTokensProvider:     &protocol.SemanticTokensOptions{Legend: protocol.SemanticTokensLegend{TokenTypes: tokenTypes[:]}, Full: yes},
			HoverProvider:              yes,
			DefinitionProvider:         yes,
			ReferencesProvider:         yes,
			DocumentHighlightProvider:  yes,
			DocumentSymbolProvider:     yes,
			DocumentFormattingProvider: yes,
			CodeActionProvider:         yes,
			InlayHintProvider:          yes,
		},
	}, nil
}

func abilitiesOf(client protocol.ClientCapabilities) (a abilities) {
	isSet := func(flag *bool) bool { return flag != nil && *flag }
	if text := client.TextDocument; text != nil && text.Completion != nil && text.Completion.CompletionItem != nil {
		a.snippets = isSet(text.Completion.CompletionItem.SnippetSupport)
	}
	if client.Workspace != nil && client.Workspace.InlayHint != nil {
		a.refreshesHints = isSet(client.Workspace.InlayHint.RefreshSupport)
	}
	return a
}

func rootsOf(params *protocol.InitializeParams) (roots []string) {
	folders, _ := params.WorkspaceFolders.Get()
	if root := params.RootURI; len(folders) == 0 && root != nil { //nolint:staticcheck // some editors send nothing else
		folders = []protocol.WorkspaceFolder{{URI: *root}}
	}
	for _, folder := range folders {
		if folder.URI.IsFile() {
			roots = append(roots, folder.URI.FsPath())
		}
	}
	return roots
}

func (s *server) Initialized(context.Context, *protocol.InitializedParams) error {
	s.background(s.workspace.warm)
	return nil
}

func (s *server) Shutdown(context.Context) error {
	s.phase = shutDown
	s.stopJob()
	s.stopGoal(nil)
	return nil
}

func (s *server) Exit(context.Context) error {
	if s.phase != shutDown {
		s.exit(ErrNoShutdown)
	}
	s.exit(nil)
	return nil
}

func (s *server) DidOpen(_ context.Context, params *protocol.DidOpenTextDocumentParams) error {
	s.workspace.forgetFolders()
	f := s.files.open(params.TextDocument.URI, params.TextDocument.Text, params.TextDocument.Version)
	s.recheck(f)
	catalogue := s.workspace.unitOf(f).catalogue
	s.background(func() error {
		catalogue()
		return nil
	})
	return nil
}

func (s *server) DidChange(_ context.Context, params *protocol.DidChangeTextDocumentParams) error {
	var changed *file
	for _, change := range params.ContentChanges {
		whole, ok := change.(*protocol.TextDocumentContentChangeWholeDocument)
		if !ok {
			return errors.New("a change must give the whole text")
		}
		changed = s.files.open(params.TextDocument.URI, whole.Text, params.TextDocument.Version)
	}
	s.recheck(changed)
	return nil
}

func (s *server) DidClose(_ context.Context, params *protocol.DidCloseTextDocumentParams) error {
	s.files.close(params.TextDocument.URI)
	s.recheck(nil)
	return nil
}

func (s *server) DidSave(context.Context, *protocol.DidSaveTextDocumentParams) error {
	s.rereadFolders()
	return nil
}

func (s *server) DidChangeWatchedFiles(context.Context, *protocol.DidChangeWatchedFilesParams) error {
	s.rereadFolders()
	return nil
}

func (s *server) rereadFolders() {
	s.workspace.forgetFolders()
	s.background(s.workspace.warm)
	s.recheck(nil)
}

func (s *server) DidChangeConfiguration(_ context.Context, params *protocol.DidChangeConfigurationParams) error {
	s.configure(params.Settings)
	s.rereadFolders()
	return nil
}
