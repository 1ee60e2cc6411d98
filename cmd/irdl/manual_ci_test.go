package main

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/irdl/irdl/internal/llvm/llvmtest"
)

// workflow is one of those in docs/ci.md, in a copy of a project.
type workflow struct {
	*testing.T
	dir           string
	env, commands []string
}

func yamlUnder(t *testing.T, heading string) string {
	found := regexp.MustCompile("(?s)\n## " + heading + "\n.*?```yaml\n(.*?)```").FindStringSubmatch(readText(t, "../../docs/ci.md"))
	if found == nil {
		t.Fatalf("no workflow under %s", heading)
	}
	return found[1]
}

func openWorkflow(t *testing.T, heading, project string) *workflow {
	text := yamlUnder(t, "CMake")
	if heading != "CMake" { // these replace its last two steps
		common, _, _ := strings.Cut(text, "      - run: cmake")
		text = common + yamlUnder(t, heading)
	}
	lint := exec.CommandContext(t.Context(), llvmtest.Program(t, "actionlint"), "-")
	lint.Stdin = strings.NewReader(text)
	if output, err := lint.CombinedOutput(); err != nil {
		t.Fatalf("actionlint: %v\n%s", err, output)
	}
	llvmtest.Program(t, project)
	llvmtest.Tool(t, "clang")
	w := &workflow{T: t, dir: t.TempDir()}
	for _, step := range regexp.MustCompile(`- run: (?:>-)?(.*(?:\n {10}.*)*)`).FindAllStringSubmatch(text, -1) {
		if !strings.HasPrefix(step[1], "go ") { // TestMain has put irdl on PATH
			w.commands = append(w.commands, strings.Join(strings.Fields(step[1]), " "))
		}
	}
	w.checkOut(project)
	return w
}

func (w *workflow) checkOut(project string) {
	archive, err := txtar.ParseFile("testdata/ci/projects.txtar")
	if err != nil {
		w.Fatal(err)
	}
	files := &txtar.Archive{}
	for _, file := range archive.Files {
		if folder, name, _ := strings.Cut(file.Name, "/"); folder == project || folder == "common" {
			files.Files = append(files.Files, txtar.File{Name: name, Data: file.Data})
		}
	}
	if err := txtar.Write(files, w.dir); err != nil {
		w.Fatal(err)
	}
}

// run runs the steps, with more arguments for the last, and returns what that prints.
func (w *workflow) run(wantStatus int, more string) string {
	w.Helper()
	job := exec.CommandContext(w.Context(), "bash", "-ec", strings.Join(w.commands, "\n")+" "+more)
	job.Dir = w.dir
	job.Env = append(job.Environ(), w.env...)
	output, err := job.CombinedOutput()
	if job.ProcessState.ExitCode() != wantStatus {
		w.Fatalf("%v, want status %d\n%s", err, wantStatus, output)
	}
	return string(output)
}

func (w *workflow) read(name string) []byte {
	text, err := fs.ReadFile(os.DirFS(w.dir), name)
	if err != nil {
		w.Fatal(err)
	}
	return text
}

// failsOnlyOnNewFinding accepts the old finding, and then turns the comment on line 3 of a file into code.
func (w *workflow) failsOnlyOnNewFinding(file string) {
	w.run(0, "--update-baseline")
	w.run(0, "")
	changed := regexp.MustCompile(`return 0; /\* NEW: (.*) \*/`).ReplaceAll(w.read(file), []byte("$1"))
	if err := os.WriteFile(filepath.Join(w.dir, file), changed, 0o644); err != nil {
		w.Fatal(err)
	}
	if output := w.run(1, ""); strings.Count(output, "::error") != 1 || !strings.Contains(output, "::error file="+file+",line=3,") {
		w.Errorf("want one error, on line 3 of %s:\n%s", file, output)
	}
}

func TestCMakeWorkflow(t *testing.T) {
	t.Parallel()
	openWorkflow(t, "CMake", "cmake").failsOnlyOnNewFinding("shared.c")
}

func TestCargoWorkflow(t *testing.T) {
	for layout, env := range map[string][]string{
		"default layout": nil,
		"without deps":   {"RUSTC_BOOTSTRAP=1", "CARGO_UNSTABLE_BUILD_DIR_NEW_LAYOUT=true"},
	} {
		t.Run(layout, func(t *testing.T) {
			t.Parallel()
			w := openWorkflow(t, "Cargo", "cargo")
			w.env = env
			w.failsOnlyOnNewFinding("src/lib.rs")
		})
	}
}

func TestCodeScanningWorkflow(t *testing.T) {
	t.Parallel()
	w := openWorkflow(t, "Code scanning", "cmake")
	w.run(0, "")
	if report := w.read("irdl.sarif"); !regexp.MustCompile(`"ruleId": ?"forbidden-call"`).Match(report) {
		t.Errorf("the old finding is missing:\n%s", report)
	}
}
