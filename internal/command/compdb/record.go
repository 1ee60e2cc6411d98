package compdb

import (
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/irdl/irdl/internal/command/depfile"
	"github.com/irdl/irdl/internal/lazy"
	"github.com/irdl/irdl/ir"
)

// Record is what a command makes and what it depends on, for those who keep its IR.
type Record struct {
	Text string
	// Files holds the absolute paths of the source, the headers and the files that options name.
	Files []string
	// Folders holds those in which a new header could take the place of one of them.
	Folders []string
	// ForGCC tells that clang stood in for a GCC.
	ForGCC bool
}

// Record compiles the command's file.
func (c Command) Record(ctx context.Context, options Options) (Record, error) {
	return c.record(ctx, options, func(job compilation, scratch string, args []string) (text, messages string, err error) {
		return job.emit(ctx, scratch, args...)
	})
}

// Scan is Record without the text. It only runs the preprocessor.
func (c Command) Scan(ctx context.Context, options Options) (Record, error) {
	return c.record(ctx, options, func(job compilation, scratch string, args []string) (text, messages string, err error) {
		messages, err = job.runClang(ctx, scratch, append(args, "-E", "-o", filepath.Join(scratch, "module.i")))
		return "", messages, err
	})
}

func (c Command) record(ctx context.Context, options Options, run func(job compilation, scratch string, args []string) (text, messages string, err error)) (Record, error) {
	job, err := c.prepare(ctx, options)
	if err != nil {
		return Record{}, err
	}
	return inScratch(func(scratch string) (r Record, err error) {
		listed := filepath.Join(scratch, "module.d")
		args := []string{"-MD", "-MF", listed, "-MT", "module", "-Xclang", "-v"}
		if job.isFrontEnd() {
			args = []string{"-sys-header-deps", "-dependency-file", listed, "-MT", "module", "-v"}
		}
		var messages string
		if r.Text, messages, err = run(job, scratch, args); err != nil {
			return r, err
		}
		list, _ := os.ReadFile(listed) // there is none for a source that is preprocessed already
		r.Files, r.ForGCC = append(job.namedFiles(), c.File), job.gcc != nil
		for _, file := range depfile.Prerequisites(string(list)) {
			if !filepath.IsAbs(file) { // to clean it would be wrong for a ".." after a symbolic link
				file = c.Directory + string(filepath.Separator) + file
			}
			if !strings.HasPrefix(file, scratch) {
				r.Files = append(r.Files, file)
			}
		}
		r.Files = slices.Compact(slices.Sorted(slices.Values(r.Files)))
		r.Folders = slices.DeleteFunc(searchedFolders(c.Directory, messages, r.Files), func(folder string) bool { return strings.HasPrefix(folder, scratch) })
		return r, nil
	})
}

// namedFiles returns those that options name, such as a specs file or a C++ module.
func (c compilation) namedFiles() (files []string) {
	for _, o := range slices.Concat(having(c.options, target), c.extra) {
		last := o[len(o)-1]
		path := resolve(c.directory, last[strings.LastIndexByte(last, '=')+1:])
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && (len(o) > 1 || strings.Contains(last, "=")) {
			files = append(files, path)
		}
	}
	return files
}

const endOfSearchList = "End of search list."

// searchedFolder matches a line in which -v names one, though it may not be there yet.
var searchedFolder = lazy.Regexp(`(?m)^(?:ignoring nonexistent directory "(.*)"| (\S.*?)(?: \(framework directory\))?)\r?$`)

// searchedFolders returns those whose names decide which headers are found: the include path, the folders of the files
// that were read, and within each of these, the ones that a name such as <sys/types.h> leads through.
func searchedFolders(directory, messages string, files []string) (folders []string) {
	places, inner := map[string]bool{}, map[string]bool{}
	for _, file := range files {
		home, _ := filepath.Split(file)
		places[home] = true
	}
	homes := slices.Collect(maps.Keys(places))
	list, _, _ := strings.Cut(messages, endOfSearchList)
	for _, line := range searchedFolder().FindAllStringSubmatch(list, -1) {
		root := resolve(directory, line[1]+line[2])
		places[root+string(filepath.Separator)] = true
		for _, home := range homes {
			if within, err := filepath.Rel(root, home); err == nil && filepath.IsLocal(within) {
				for ; within != "."; within = filepath.Dir(within) {
					inner[within+string(filepath.Separator)] = true
				}
			}
		}
	}
	for place := range places {
		folders = append(folders, place)
		for within := range inner {
			if exists(place + within) {
				folders = append(folders, place+within)
			}
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(folders)))
}

// heededVariables change what a compiler makes of a command.
var heededVariables = strings.Fields(`CPATH C_INCLUDE_PATH CPLUS_INCLUDE_PATH OBJC_INCLUDE_PATH OBJCPLUS_INCLUDE_PATH SDKROOT
	MACOSX_DEPLOYMENT_TARGET GCC_EXEC_PREFIX COMPILER_PATH CCC_OVERRIDE_OPTIONS SOURCE_DATE_EPOCH`)

// Fingerprint is equal for as long as the command makes the same IR of the same files.
func (c Command) Fingerprint(ctx context.Context, options Options) string {
	v, unreadable := c.parse()
	hash := sha256.New()
	add := func(parts ...string) { _, _ = fmt.Fprintf(hash, "%q", parts) } // a hash takes everything
	add(c.Directory, c.File, fmt.Sprint(unreadable), options.Compiler)
	add(options.Extra...)
	add(options.Remove...)
	for _, name := range heededVariables {
		add(os.Getenv(name))
	}
	if unreadable == nil {
		add(slices.Concat(v.environment, v.words, v.input(), flatten(c.build.withHeadersAsText(v)))...)
		add(describeProgram(c.Directory, v.executable()))
		if options.Compiler != "" || !strings.Contains(v.name(), "clang") {
			standIn, _ := options.findClang(ctx, v.driver) // the compilation will say that there is none
			add(describeProgram(c.Directory, standIn))
		}
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}

// describeProgram returns a text that changes when a program is replaced.
func describeProgram(directory, name string) string {
	if filepath.Base(name) == name {
		name, _ = exec.LookPath(name) // one that is absent has no description
	}
	path := canonical(directory, name)
	if info, err := os.Stat(path); err == nil && !info.IsDir() {
		return fmt.Sprint(path, info.Size(), info.ModTime().UnixNano())
	}
	return ""
}

// BackEnd returns what measures the frames of a module that the command has made, or nil if llc must.
func (c Command) BackEnd(ctx context.Context, module *ir.Module, options Options) (ir.BackEnd, error) {
	job, err := c.prepare(ctx, options)
	if err != nil {
		return nil, err
	}
	return job.backEnd(module), nil
}
