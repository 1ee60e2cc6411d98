package launcher

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/irdl/irdl/internal/command/depfile"
	"github.com/irdl/irdl/internal/command/rustc"
	"github.com/irdl/irdl/internal/safefile"
)

// rustcRun has rustc build a crate in a workshop, where it leaves each codegen unit's bitcode. The objects
// of the units that get edits are made again, and only then do the products move to where they were asked for.
type rustcRun struct {
	Launcher
	rules            *Rules
	args             rustc.Arguments
	folder, workshop string
}

const linkLine = "link-line"

func (l Launcher) runRustc(ctx context.Context, command []string) (err error) {
	words := rustc.CompilerWords(command)
	r := &rustcRun{Launcher: l, args: rustc.Parse(command[words:])}
	if !r.makesCode() {
		return PassOn(ctx, command)
	}
	if r.args.RunsInTheBuild() {
		return buildWithoutEdits(ctx, command[:words], r.args)
	}
	if r.rules, err = l.Rules(); err != nil {
		return err
	}
	if err := r.refuseWhatWouldLackEdits(); err != nil {
		return err
	}
	// It has one name for each crate, as debug info that is split off is found by its path.
	r.folder = filepath.Dir(r.args.Stem())
	r.workshop = filepath.Join(r.folder, ".irdl-"+filepath.Base(r.args.Stem())+strings.Join(r.args.List("--crate-type"), ""))
	if err := cmp.Or(os.RemoveAll(r.workshop), os.MkdirAll(r.workshop, 0o777)); err != nil {
		return err
	}
	if err = r.compile(ctx, command[:words]); err == nil {
		err = r.editUnits(ctx)
	}
	return r.deliver(err)
}

func (r *rustcRun) makesCode() bool {
	isTrial := os.Getenv("CARGO_MANIFEST_DIR") != "" && os.Getenv("CARGO_CRATE_NAME") == "" && os.Getenv("HOST") != "" // by a build script
	return len(r.codeOutputs()) > 0 && !r.args.OnlyAsks() && !isTrial
}

// codeOutputs returns the kinds of output that hold code, each with its path or "".
func (r *rustcRun) codeOutputs() map[string]string {
	outputs := r.args.Emits()
	for _, kind := range []string{"metadata", "dep-info", "mir"} {
		delete(outputs, kind)
	}
	return outputs
}

func (r *rustcRun) refuseWhatWouldLackEdits() error {
	for kind, path := range r.codeOutputs() {
		if kind != "link" || path != "" {
			return fmt.Errorf("irdl cc cannot put its edits into what --emit=%s writes; let rustc make a library or a program, and name it with -o", kind)
		}
	}
	types := r.args.List("--crate-type")
	linked := slices.DeleteFunc(slices.Clone(types), func(kind string) bool { return kind == "lib" || kind == "rlib" })
	switch {
	case r.args.Enables("linker-plugin-lto") && (len(linked) > 0 || len(types) == 0) && !r.args.Enables("lto"):
		return errors.New("irdl cc cannot edit Rust code that the linker optimises; drop -C linker-plugin-lto")
	case r.rules.Early != nil && (r.args.Enables("lto") || r.args.Enables("linker-plugin-lto")):
		return errors.New("with LTO, irdl cc can edit only rustc's optimised IR, and these rules are for unoptimised IR")
	case r.args.Enables("rpath"):
		return errors.New("irdl cc cannot build with -C rpath; give the linker the path, with -C link-arg")
	case len(slices.DeleteFunc(linked, func(kind string) bool { return kind == "staticlib" })) > 1:
		return errors.New("irdl cc can link only one product of a crate; build one crate type at a time")
	}
	return nil
}

func (r *rustcRun) compile(ctx context.Context, compiler []string) error {
	args := append(r.args.Without("--out-dir", "-o"), "-Csave-temps", "--print=link-args="+filepath.Join(r.workshop, linkLine))
	if output := r.args.Value("-o"); output != "" {
		args = append(args, "-o", filepath.Join(r.workshop, filepath.Base(output)))
	} else {
		args = append(args, "--out-dir", r.workshop)
	}
	if r.args.Codegen("incremental") != "" { // a unit from the cache leaves no bitcode, and without a cache the units would be others
		args = append(args, "-Cincremental="+filepath.Join(r.workshop, "incremental"))
	}
	process := start(ctx, slices.Concat(compiler, args))
	if !slices.Contains(r.args.List("--json"), "artifacts") {
		return finish(ctx, process)
	}
	messages, stderr := io.Pipe()
	forwarded := make(chan error)
	go func() { forwarded <- r.forward(messages) }()
	process.Stderr = stderr
	err := finish(ctx, process)
	return cmp.Or(stderr.Close(), <-forwarded, err)
}

// forward passes rustc's messages on. Cargo starts on the crates that use this one as soon as it hears of the metadata.
func (r *rustcRun) forward(messages io.Reader) (failure error) {
	for lines := bufio.NewReader(messages); ; {
		line, err := lines.ReadString('\n')
		var notice struct{ Artifact, Emit string }
		if json.Unmarshal([]byte(line), &notice) == nil && filepath.Dir(notice.Artifact) == r.workshop {
			moved := filepath.Join(r.folder, filepath.Base(notice.Artifact))
			if notice.Emit == "metadata" { // rustc may read it again
				failure = cmp.Or(failure, copyFile(notice.Artifact, moved))
			}
			from, _ := json.Marshal(notice.Artifact) // any string can be
			to, _ := json.Marshal(moved)
			line = strings.Replace(line, string(from), string(to), 1)
		}
		if tell(line); err != nil {
			return failure
		}
	}
}

func copyFile(from, to string) error {
	content, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	return safefile.Write(to, string(content))
}

// deliver empties the workshop. After a failure only the list of dependencies is kept.
func (r *rustcRun) deliver(failure error) error {
	entries, err := os.ReadDir(r.workshop)
	keepsObjects := r.args.Codegen("split-debuginfo") == "unpacked"
	for _, entry := range entries {
		name := entry.Name()
		from, to := filepath.Join(r.workshop, name), filepath.Join(r.folder, name)
		isTemporary := strings.Contains(name, ".rcgu.") || name == linkLine || entry.IsDir() && filepath.Ext(name) != ".dSYM" || strings.HasSuffix(name, ".bc")
		switch {
		case failure == nil && keepsObjects && (strings.HasSuffix(name, ".rcgu.o") || strings.HasSuffix(name, ".dwo")):
		case isTemporary && !r.args.Enables("save-temps") || failure != nil && filepath.Ext(name) != ".d":
			err = cmp.Or(err, os.RemoveAll(from))
		case entry.IsDir():
			err = cmp.Or(err, os.RemoveAll(to), os.Rename(from, to))
		default:
			err = cmp.Or(err, os.Rename(from, to))
		}
	}
	_ = os.Remove(r.workshop) // unless it has kept something
	if list, wanted := r.args.Emits()["dep-info"]; wanted && failure == nil && err == nil {
		return r.completeDependencies(cmp.Or(list, r.args.Stem()+".d"))
	}
	return cmp.Or(failure, err)
}

func (r *rustcRun) completeDependencies(path string) error {
	content, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	text := strings.ReplaceAll(string(content), filepath.Base(r.workshop)+string(filepath.Separator), "")
	text = depfile.Cargo.Extend(text, r.rules.Files)
	if r.Variable != "" {
		text += "\n# env-dep:" + r.Variable + "=" + strings.NewReplacer(`\`, `\\`, "\n", `\n`, "\r", `\r`).Replace(os.Getenv(r.Variable)) + "\n"
	}
	return safefile.Write(path, text)
}
