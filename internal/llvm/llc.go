package llvm

import (
	"context"
	"slices"
)

// CodeGenerators returns each llc on PATH: the producer's own first, as its frames are those of the build, and then the newest.
func (p Producer) CodeGenerators(ctx context.Context) ([]Tool, error) {
	tools, err := findAll(ctx, "llc")
	if at := slices.IndexFunc(tools, p.owns); at > 0 {
		return slices.Concat(tools[at:at+1], tools[:at], tools[at+1:]), nil
	}
	return tools, err
}

// StopAfterFrames makes a code generator write machine IR as soon as the frames are laid out.
const StopAfterFrames = "-stop-after=prologepilog"

// LayOutFrames returns the machine IR of a module's text or bitcode. The tool is an llc. After an error that is only about
// a limit of the target, such as BPF's, the machine IR is there too.
func (t Tool) LayOutFrames(ctx context.Context, module string, args ...string) (string, error) {
	output, messages, err := t.run(ctx, Text{module}, readAll, append(args, StopAfterFrames, "-o", "-")...)
	return output, t.rejection(ctx, err, messages)
}

// Compile turns a module's text into an object file. The tool is an llc.
func (t Tool) Compile(ctx context.Context, module Text, object string, args ...string) error {
	_, messages, err := t.run(ctx, module, readAll, append(args, "-filetype=obj", "-o", object)...)
	return t.rejection(ctx, err, messages)
}
