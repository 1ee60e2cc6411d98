package library_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/irdl/irdl/internal/llvm/llvmtest"
	"github.com/irdl/irdl/rules/internal/packtest"
)

const headers = `arpa/inet assert ctype dirent dlfcn err errno fcntl fnmatch getopt grp iconv ifaddrs inttypes langinfo libgen libintl locale
malloc math net/if netdb poll pthread pwd regex sched semaphore setjmp signal stdio stdlib string strings sys/epoll sys/file sys/mman
sys/random sys/resource sys/select sys/sendfile sys/socket sys/stat sys/statfs sys/statvfs sys/time sys/times sys/uio sys/utsname
sys/wait syslog termios threads time unistd utime wchar wctype`

// declarations returns the module in which clang declares each listed function that the system's headers have.
func declarations(t *testing.T) string {
	var source strings.Builder
	source.WriteString("#define _GNU_SOURCE\n")
	for header := range strings.FieldsSeq(headers) {
		fmt.Fprintf(&source, "#include <%s.h>\n", header)
	}
	preprocessed := llvmtest.Run(t, "clang", source.String(), "-xc", "-", "-E", "-P")
	declared := regexp.MustCompile(`\w+ \(`).FindAllString(preprocessed, -1)
	for _, name := range packtest.Load(t, "; empty", "").Rows("library.listed(Name, _)") {
		if slices.Contains(declared, name+" (") {
			preprocessed += fmt.Sprintf("void *use_%s = %[1]s;\n", name)
		}
	}
	return llvmtest.Run(t, "clang", preprocessed, "-xcpp-output", "-", "-w", "-S", "-emit-llvm", "-O1", "-Xclang", "-disable-llvm-passes", "-o", "-")
}

func TestModelsFitTheHeaders(t *testing.T) {
	module := packtest.Load(t, declarations(t), "")
	packtest.None(t, "without a model", module.Rows("declaration(Function, _), !library.described(Function)"))
	count := len(module.Rows("library.described(Function)"))
	t.Logf("%d functions", count)
	if count < 400 {
		t.Errorf("only %d functions of the headers have a model", count)
	}
}

const contradictions = `
pointer(Function, Index) :- library.described(Function), param(Param, Function, Index), pointer.is_pointer(Param).
wrong(Function, "writes", Index) :- library.writes(Function, Index), attribute(Function, Index, "readonly", _).
wrong(Function, "writes", Index) :- library.writes(Function, Index), attribute(Function, "function", "memory", Effects), !:string:contains(Effects, "write").
wrong(Function, "reads", Index) :- library.reads(Function, Index), attribute(Function, Index, "writeonly", _).
wrong(Function, "does not write", Index) :- pointer(Function, Index), attribute(Function, Index, "writeonly", _), !library.writes(Function, Index).
wrong(Function, "does not read", Index) :- pointer(Function, Index), attribute(Function, Index, "readonly", _), !library.reads(Function, Index).
wrong(Function, "captures", Index) :- captures(Function, Index), attribute(Function, Index, "captures", "none").
wrong(Function, "does not return", Index) :- pointer(Function, Index), attribute(Function, Index, "returned", _), !library.returns(Function, Index).
wrong(Function, "does not release", Index) :-
  pointer(Function, Index), attribute(Function, Index, "allocptr", _), !library.frees(Function, Index, _), !library.resizes(Function, Index).
wrong(Function, "family", 0) :-
  string_attribute(Function, "function", "alloc-family", Family), !library.allocates(Function, _, Family), !library.frees(Function, _, Family).
wrong(Function, "size", Index) :-
  attribute_arg(Function, "function", "allocsize", _, Index), global(Function, "function", _), !sized_by(Function, Index).
wrong(Function, "not fresh", 0) :- library.described(Function), attribute(Function, "return", "noalias", _), !library.allocates(Function, "return", _).
captures(Function, Index) :- library.keeps(Function, Index).
captures(Function, Index) :- library.returns(Function, Index).
captures(Function, Index) :- library.returns_into(Function, Index).
captures(Function, Index) :- library.stores_into(Function, _, Index).
sized_by(Function, Index) :- library.allocation_size(Function, Factors), :list:member(Index, Factors).
`

func TestModelsAgreeWithInferredAttributes(t *testing.T) {
	module := packtest.Load(t, llvmtest.Run(t, "opt", declarations(t), "-S", "-passes=inferattrs"), contradictions)
	packtest.None(t, "contradictions", module.Rows("wrong(Function, What, Index)"))
	if len(module.Rows(`pointer(Function, Index), attribute(Function, Index, "readonly", _)`)) < 50 {
		t.Error("LLVM inferred too little to compare with")
	}
}

// A misspelt word would otherwise leave a model without effect, and nothing would tell.
func TestTablesAreWellFormed(t *testing.T) {
	const (
		word   = `(in|out|inout|ptr|code[0-4]|list|int|size|num|real|any)`
		effect = `whole|zeroes|writes_further|inspects|never_returns|(pads|fills|loads|follows|prints|scans|keeps|returns|returns_into|resizes|size)\(N\)|` +
			`(copies|derives|copies_string|bytes|stores|stores_into|size)\(N,N\)|(bytes|passes)\(N,N,N\)|(copies|derives)\(return,N\)|(allocates\((N|return)|frees\(N),[\w\[\]]+\)`
	)
	model := regexp.MustCompile(`^(void|` + word + `)\((` + word + `( ` + word + `)*( \.\.\.)?)?\)( (` + strings.ReplaceAll(effect, "N", `\d`) + `))*$`)
	seen := map[string]bool{}
	for _, row := range packtest.Load(t, "; empty", "").Rows("library.listed(Name, Model)") {
		name, text, _ := strings.Cut(row, " | ")
		if !model.MatchString(text) || seen[name] {
			t.Errorf("malformed or repeated: %s", row)
		}
		seen[name] = true
	}
	if len(seen) < 400 {
		t.Errorf("only %d names", len(seen))
	}
}
