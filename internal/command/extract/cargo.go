package extract

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/irdl/irdl/internal/command/depfile"
	"github.com/irdl/irdl/internal/command/rustc"
	"github.com/irdl/irdl/internal/llvm"
)

const (
	// WrapperVariable is set when Cargo runs irdl as the wrapper of rustc for an extraction.
	WrapperVariable = "IRDL_EXTRACTING"
	// targetFolder is Cargo's, which itself knows what to build again.
	targetFolder = ".cargo-target"
	// buildUnits is a number of codegen units that marks the crates which only serve the build, since nothing else tells a wrapper so.
	buildUnits = "253"
)

// WrapRustc returns the command that also writes the crate's IR. A crate that only serves the build gets an empty file.
func WrapRustc(command []string) ([]string, error) {
	args := rustc.Parse(command[1:])
	if _, links := args.Emits()["link"]; !links || args.OnlyAsks() || os.Getenv("CARGO_CRATE_NAME") == "" { // a build script may try the compiler
		return command, nil
	}
	if args.RunsInTheBuild() || args.Codegen("codegen-units") == buildUnits {
		return command, os.WriteFile(args.Stem()+".ll", nil, 0o666)
	}
	return append(command, "--emit=llvm-ir", "-Cdebuginfo=2", "-Ccodegen-units=1", "-Clto=off", "-Clinker-plugin-lto=no"), nil
}

func (r *run) addCrates(ctx context.Context, manifest string) error {
	target, err := filepath.Abs(filepath.Join(r.Output, targetFolder))
	if err != nil {
		return err
	}
	root, err := r.cargo(ctx, manifest, target, "locate-project", "--workspace", "--message-format=plain")
	if err != nil {
		return err
	}
	workspace, start := filepath.Dir(strings.TrimSpace(string(root))), time.Now()
	r.discardChangedCrates(manifest, target)
	build := []string{"build", "--quiet", "--keep-going", "--message-format=json-render-diagnostics", "--jobs", strconv.Itoa(r.Workers)}
	messages, failure := r.cargo(ctx, manifest, target, append(build, r.CargoArguments...)...)
	r.folder.Projects = append(r.folder.Projects, stampOf(filepath.Join(workspace, "Cargo.lock")), stampOf(filepath.Join(workspace, CargoManifest)))
	products := productsIn(target)
	for _, crate := range artifactsIn(messages) {
		made, found := products.of(crate)
		if info, err := os.Stat(made.stem + ".ll"); !found || err != nil {
			failure = errors.Join(failure, fmt.Errorf("rustc wrote no IR for %s", crate.Target.Source))
		} else if info.Size() > 0 {
			t := &task{Module: &Module{Within: crate.within(), Object: crate.Target.Source, Project: manifest}}
			t.Product, _ = filepath.Rel(target, made.path) // it was found there
			t.update = func(context.Context) (bool, error) {
				isGenerated := func(file string) bool { return strings.HasPrefix(file, target) }
				t.reads = r.stampsSince(start, append(slices.DeleteFunc(sourcesOf(made.stem, workspace), isGenerated), crate.Manifest))
				return r.copyIR(t, made.stem+".ll")
			}
			r.tasks = append(r.tasks, t)
		}
	}
	return failure
}

// discardChangedCrates makes Cargo build them again. It goes by time alone, and so misses a file that an older one has replaced.
func (r *run) discardChangedCrates(manifest, target string) {
	for _, m := range r.old.Modules {
		if m.Project == manifest && filepath.IsLocal(m.Product) && slices.ContainsFunc(m.reads, func(then stamp) bool { return stampOf(then.Path).Hash != then.Hash }) {
			_ = os.Remove(filepath.Join(target, m.Product)) // it may be gone already
		}
	}
}

func (r *run) cargo(ctx context.Context, manifest, target string, args ...string) ([]byte, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	var messages strings.Builder
	command := exec.CommandContext(ctx, "cargo", args...)
	command.Dir, command.Stderr, command.WaitDelay = filepath.Dir(manifest), &messages, time.Second // its folder decides the toolchain and the settings
	command.Env = append(os.Environ(), "RUSTC_WRAPPER="+self, WrapperVariable+"=1", "CARGO_INCREMENTAL=0",
		"CARGO_TARGET_DIR="+target, "CARGO_BUILD_BUILD_DIR="+target, "CARGO_TERM_COLOR=never",
		"CARGO_PROFILE_DEV_BUILD_OVERRIDE_CODEGEN_UNITS="+buildUnits, "CARGO_PROFILE_RELEASE_BUILD_OVERRIDE_CODEGEN_UNITS="+buildUnits)
	output, err := command.Output()
	if err != nil {
		text := "\n" + messages.String()
		text = text[max(strings.Index(text, "\nerror"), 0):] // warnings come first
		err = errors.New(strings.TrimSpace(fmt.Sprintf("cannot build %s: cargo failed (%v)\n%s", manifest, err, llvm.Excerpt(text[1:]))))
	}
	return output, err
}

// sourcesOf returns the files that a crate is made from. Cargo runs rustc at the root of the workspace.
func sourcesOf(stem, root string) []string {
	list, _ := os.ReadFile(stem + ".d") // rustc writes it with the IR
	files := depfile.Prerequisites(string(list))
	for i, file := range files {
		if !filepath.IsAbs(file) {
			files[i] = filepath.Join(root, file)
		}
	}
	return files
}

func (r *run) copyIR(t *task, path string) (written bool, err error) {
	if r.isWhole(t) && stampOf(path).Hash == t.Written.Hash {
		return false, nil
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return false, err
	}
	return true, r.write(t.Module, string(text))
}
