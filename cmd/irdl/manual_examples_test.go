package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/irdl/irdl/internal/llvm/llvmtest"
)

// project is a folder in which to try the manual's examples.
type project struct {
	*testing.T
	dir string
}

func (p project) write(name, content string) {
	p.Helper()
	path := filepath.Join(p.dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		p.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		p.Fatal(err)
	}
}

func (p project) irdl(input string, args ...string) (output string, fine bool) {
	p.Helper()
	return p.run(input, "irdl", args...)
}

// run runs a command that must do its job. It returns the output, and whether the status was 0.
func (p project) run(input, program string, args ...string) (output string, fine bool) {
	p.Helper()
	command := exec.CommandContext(p.Context(), program, args...)
	command.Dir, command.Stdin = p.dir, strings.NewReader(input)
	printed, err := command.CombinedOutput()
	if err != nil && (program != "irdl" || command.ProcessState.ExitCode() != exitFindings) {
		p.Errorf("%s: %v\n%s", command, err, printed)
	}
	return string(printed), err == nil
}

// A page shows a file as a block after its name and a colon.
var fileInPage = regexp.MustCompile("(?s)`([\\w/-]+\\.\\w+)`(?:\\]\\([^)]*\\))?:\n\n```\\w+\n(.*?)```")

// cloneWithFilesOf makes the top of a clone, and adds the files that a page shows. One that the clone has must end as shown.
func cloneWithFilesOf(t *testing.T, page string) project {
	p := project{t, t.TempDir()}
	for _, folder := range []string{"examples", "testdata"} {
		if err := os.CopyFS(filepath.Join(p.dir, folder), os.DirFS("../../"+folder)); err != nil {
			t.Fatal(err)
		}
	}
	for _, file := range fileInPage.FindAllStringSubmatch(page, -1) {
		if path := "../../" + file[1]; !fileExists(path) {
			p.write(file[1], file[2])
		} else if !strings.HasSuffix(readText(t, path), file[2]) {
			t.Errorf("%s is not as the page shows it", file[1])
		}
	}
	return p
}

func fileExists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// newProject also makes the files that a page's commands only name. Most are copies of one module.
func newProject(t *testing.T, page, module string) project {
	p := cloneWithFilesOf(t, page)
	for name := range strings.FieldsSeq("a b O0 O2 before after lookup lua program script shader ir/a build/ir/a old/a new/a target/irdl/$TARGET/release/deps/a") {
		p.write(name+".ll", module)
	}
	for _, name := range regexp.MustCompile(`-r (rules/\S+)`).FindAllStringSubmatch(page, -1) {
		p.write(name[1], readText(t, "../../"+name[1]))
	}
	p.write("ir/handlers.ll", "define void @UART_IRQHandler() {\n  ret void\n}\n")
	bitcode := llvmtest.Run(t, "llvm-as", module)
	for _, name := range []string{"b.bc", "a.o", "b.o"} {
		p.write(name, bitcode)
	}
	llvmtest.Run(t, "llvm-ar", "", "rc", filepath.Join(p.dir, "libz.a"), filepath.Join(p.dir, "a.o"))
	p.write("a.c", "double half(double *p) { return *p / 2; }\n")
	p.write("task.cpp", "int main() {}\n")
	p.write("Cargo.toml", "[package]\nname = \"shapes\"\nedition = \"2021\"\n")
	p.write("src/lib.rs", "pub fn area() {}\n")
	p.write("mine.mg", "hot(Function) :- calls.recursive(Function).\n")
	p.write("irdl-baseline.json", `{"irdl_baseline": 1, "findings": []}`)
	database, err := json.Marshal([]map[string]string{{"directory": p.dir, "file": "testdata/server.c", "command": "cc -c testdata/server.c"}})
	if err != nil {
		t.Fatal(err)
	}
	p.write("build/compile_commands.json", string(database))
	return p
}

// commandsOf returns the arguments of each irdl that starts a line of a page's code or a step of a workflow, other than in a synopsis.
func commandsOf(t *testing.T, page string) (commands [][]string) {
	code := regexp.MustCompile("(?ms)^```sh\n.*?```|^    irdl [^\n]*").FindAllString(page, -1)
	for _, step := range regexp.MustCompile(`- run: (?:>-\n +)?(irdl .*(?:\n {10}.*)*)`).FindAllStringSubmatch(page, -1) {
		command, _, _ := strings.Cut(strings.Join(strings.Fields(step[1]), " "), " > ")
		code = append(code, command)
	}
	synopsis := regexp.MustCompile(`^\w+ +\[?(-\w )?[A-Z]{4}`)
	for _, line := range regexp.MustCompile(`(?m)^ *irdl (.*?)(?: +# .*| \|(?: .*)?)?$`).FindAllStringSubmatch(strings.Join(code, "\n"), -1) {
		if !synopsis.MatchString(line[1]) {
			commands = append(commands, words(t, line[1]))
		}
	}
	return commands
}

var rulesInPage = regexp.MustCompile("(?s)```prolog\n(.*?)```")

func TestCommandsOfTheManualRun(t *testing.T) {
	llvmtest.Tool(t, "clang")
	llvmtest.Program(t, "dot")
	module := readText(t, "../../testdata/server.ll")
	for path, page := range manual(t) {
		name := filepath.Base(path)
		if name == "performance.md" || name == "relations.md" { // timings of large modules; goals that the root package runs
			continue
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := newProject(t, page, module)
			if !fileExists(filepath.Join(p.dir, "packs/firmware")) {
				p.irdl("", "packs", "new", "packs/firmware")
			}
			for _, args := range commandsOf(t, page) {
				input := ""
				if slices.Contains(args, "-") {
					input = module
				}
				if at := slices.Index(args, "--"); args[0] == "cc" { // the installed one may have a version in its name
					args[at+1] = llvmtest.Tool(t, args[at+1])
				} else if slices.Contains(args, "Cargo.toml") {
					llvmtest.Program(t, "cargo")
				}
				p.irdl(input, args...)
			}
		})
	}
}

// A block of rules is either whole, or an excerpt of a file in examples that has tests of its own.
func TestRulesOfTheManualCompile(t *testing.T) {
	paths, err := filepath.Glob("../../examples/*/*.mg")
	if err != nil {
		t.Fatal(err)
	}
	var examples string
	for _, path := range paths {
		examples += readText(t, path)
	}
	p, module := project{t, t.TempDir()}, readText(t, "../../testdata/example.ll")
	for path, page := range manual(t) {
		for _, block := range rulesInPage.FindAllStringSubmatch(page, -1) {
			if slices.ContainsFunc(strings.Split(block[1], "\n"), func(line string) bool { return !strings.Contains(examples, line) }) {
				name := filepath.Base(path) + ".mg"
				p.write(name, block[1])
				p.irdl(module, "query", "-r", name, "function(Function, _)", "-")
			}
		}
	}
}
