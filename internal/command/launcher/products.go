package launcher

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/irdl/irdl/internal/llvm"
	"github.com/irdl/irdl/internal/objfile"
	"github.com/irdl/irdl/internal/safefile"
)

// remakeProducts puts new objects into the crate's archives, and links its program again.
func (r *rustcRun) remakeProducts(ctx context.Context, objects []string) error {
	entries, err := os.ReadDir(r.workshop)
	if err != nil {
		return err
	}
	remade := false
	for _, entry := range entries {
		if path := filepath.Join(r.workshop, entry.Name()); objfile.IsArchive(path) {
			replaced, err := r.replaceMembers(ctx, path, objects)
			if err != nil {
				return err
			}
			remade = remade || replaced
		}
	}
	if line, err := os.ReadFile(filepath.Join(r.workshop, linkLine)); err == nil {
		return link(ctx, string(line))
	}
	if !remade {
		return errors.New("rustc made no archive and no program that the edits could go into")
	}
	return nil
}

func (r *rustcRun) replaceMembers(ctx context.Context, path string, objects []string) (replaced bool, err error) {
	archive, err := objfile.ReadArchive(path)
	if err != nil {
		return false, err
	}
	contents := map[*objfile.Member]string{}
	for _, member := range archive.Members {
		if object := filepath.Join(filepath.Dir(path), member.Name); slices.Contains(objects, object) {
			content, err := os.ReadFile(object)
			if err != nil {
				return false, err
			}
			contents[member] = string(content)
		}
	}
	if len(contents) == 0 { // it is an import library
		return false, nil
	}
	if len(contents) < len(objects) {
		return false, fmt.Errorf("%s lacks some of the objects that rustc made for it", filepath.Base(path))
	}
	whole, err := archive.With(ctx, contents)
	if err != nil {
		return false, err
	}
	write := func() error { return safefile.Write(path, whole) }
	if filepath.Ext(path) == ".rlib" && os.Getenv("CARGO_CRATE_NAME") != "" {
		return true, keepUnedited(path, r.folder, write)
	}
	return true, write()
}

// link runs a command as Rust prints one: env -u NAME NAME="value" "program" "argument".
func link(ctx context.Context, line string) error {
	var command []string
	variables := os.Environ()
	unicode := regexp.MustCompile(`\\(\\|u\{([0-9a-f]+)\}|')`)
	for _, word := range regexp.MustCompile(`-u (\S+)|([^\s"]+=)?("(?:[^"\\]|\\.)*")`).FindAllStringSubmatch(line, -1) {
		if unset := word[1]; unset != "" {
			variables = slices.DeleteFunc(variables, func(variable string) bool { return strings.HasPrefix(variable, unset+"=") })
			continue
		}
		text, err := strconv.Unquote(unicode.ReplaceAllStringFunc(word[3], inGo))
		if err != nil {
			return fmt.Errorf("cannot read %s in the linker's command line", word[3])
		}
		if word[2] != "" {
			variables = append(variables, word[2]+text)
		} else {
			command = append(command, text)
		}
	}
	if len(command) == 0 {
		return errors.New("rustc did not tell the linker's command line")
	}
	process := start(ctx, command)
	process.Env, process.Stdout, process.Stderr = variables, nil, nil
	if messages, err := process.CombinedOutput(); err != nil {
		return cmp.Or(ctx.Err(), fmt.Errorf("%s cannot link the edited code (%w):\n%s", command[0], err, llvm.Excerpt(string(messages))))
	}
	return nil
}

// inGo spells one of Rust's escapes.
func inGo(escape string) string {
	if digits, isUnicode := strings.CutPrefix(escape, `\u{`); isUnicode {
		return fmt.Sprintf(`\U%08s`, strings.TrimSuffix(digits, "}"))
	}
	return strings.Replace(escape, `\'`, "'", 1)
}
