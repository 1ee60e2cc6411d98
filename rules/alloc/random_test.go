package alloc_test

import (
	"fmt"
	"hash/crc64"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/irdl/irdl/ir"
)

const (
	objectsPerFunction = 6
	wordsPerObject     = 6
)

// address is a word of an object. The zero value is no address.
type address struct {
	object string
	word   int
}

type pointer struct {
	name string
	address
}

// machine writes a random function and runs it as it goes, so it knows what each access touches.
type machine struct {
	*rand.Rand
	function                       string
	body, helpers, observed, named *strings.Builder
	pointers                       []pointer
	memory                         map[address]address
	names                          int
}

// emit adds an instruction with a result, and returns its name.
func (m *machine) emit(format string, args ...any) string {
	m.names++
	name := fmt.Sprintf("%%n%d", m.names)
	fmt.Fprintf(m.body, "  %s = %s\n", name, fmt.Sprintf(format, args...))
	return name
}

// pick prefers recent pointers, which have the longest history.
func (m *machine) pick() pointer {
	return m.pointers[max(m.IntN(len(m.pointers)), m.IntN(len(m.pointers)))]
}

// number is a constant, or an instruction that hides one.
func (m *machine) number(n int) string {
	if m.IntN(3) > 0 {
		return fmt.Sprint(n)
	}
	return m.emit("xor i64 %d, 0", n)
}

func (m *machine) move(p pointer) pointer {
	to := address{p.object, m.IntN(wordsPerObject)}
	words := to.word - p.word
	switch {
	case m.IntN(4) == 0:
		sum := m.emit("add i64 %s, %s", m.emit("ptrtoint ptr %s to i64", p.name), m.number(8*words))
		return pointer{m.emit("inttoptr i64 %s to ptr", sum), to}
	case words%2 == 0:
		return pointer{m.emit("getelementptr [2 x ptr], ptr %s, i64 %s", p.name, m.number(words/2)), to}
	}
	return pointer{m.emit("getelementptr i8, ptr %s, i64 %s", m.emit("getelementptr ptr, ptr %s, i64 %s", p.name, m.number(words-1)), "8"), to}
}

// identity passes a pointer through one of the function's two helpers, directly or not.
func (m *machine) identity(p pointer) pointer {
	callee := fmt.Sprint(m.function, ".", m.IntN(2))
	if m.IntN(2) == 0 {
		callee = m.emit("freeze ptr %s", callee)
	}
	return pointer{m.emit("call ptr %s(ptr %s)", callee, p.name), p.address}
}

func (m *machine) load(p pointer) {
	name := m.emit("load ptr, ptr %s", p.name)
	origin := crc64.Checksum([]byte(p.object), crc64.MakeTable(crc64.ECMA)) >> 1
	fmt.Fprintf(m.observed, "%s:%s\tread\t%d\t%d\n", m.function, name, origin, 8*p.word)
	fmt.Fprintf(m.named, "%d\t%s\t0\n", origin, p.object)
	if content := m.memory[p.address]; content.object != "" {
		m.pointers = append(m.pointers, pointer{name, content})
	}
}

func (m *machine) copy(to, from pointer) {
	words := make([]address, 1+m.IntN(wordsPerObject-max(to.word, from.word)))
	for i := range words {
		words[i] = m.memory[address{from.object, from.word + i}]
	}
	for i, content := range words {
		m.memory[address{to.object, to.word + i}] = content
	}
	if m.IntN(3) == 0 {
		vector := fmt.Sprintf("<%d x i64>", len(words))
		fmt.Fprintf(m.body, "  store %s %s, ptr %s\n", vector, m.emit("load %s, ptr %s", vector, from.name), to.name)
		return
	}
	length := m.number(8 * len(words))
	fmt.Fprintf(m.body, "  call void @llvm.memmove.p0.p0.i64(ptr %s, ptr %s, i64 %s, i1 false)\n", to.name, from.name, length)
}

func (m *machine) step() {
	switch p, q := m.pick(), m.pick(); m.IntN(10) {
	case 0, 1:
		m.pointers = append(m.pointers, m.move(p))
	case 2:
		m.pointers = append(m.pointers, m.identity(p))
	case 3:
		m.pointers = append(m.pointers, pointer{m.emit("select i1 true, ptr %s, ptr %s", p.name, q.name), p.address})
	case 4, 5:
		fmt.Fprintf(m.body, "  store ptr %s, ptr %s\n", q.name, p.name)
		m.memory[p.address] = q.address
	case 6:
		m.copy(p, q)
	default:
		m.load(p)
	}
}

func (m *machine) write() {
	fmt.Fprintf(m.body, "define void %s() {\n", m.function)
	for i := range 2 {
		fmt.Fprintf(m.helpers, "define internal ptr %s.%d(ptr %%p) {\n  ret ptr %%p\n}\n", m.function, i)
	}
	for range objectsPerFunction {
		name := m.emit("alloca [%d x ptr]", wordsPerObject)
		m.pointers = append(m.pointers, pointer{name, address{m.function + ":" + name, 0}})
	}
	for range 10 + m.IntN(40) {
		m.step()
	}
	for _, p := range m.pointers {
		m.load(p)
	}
	m.body.WriteString("  ret void\n}\n")
}

func TestRandomProgramsAgreeWithTheirRuns(t *testing.T) {
	var body, helpers, observed, named strings.Builder
	for seed := range uint64(600) {
		m := machine{
			Rand: rand.New(rand.NewPCG(seed, 0)), function: fmt.Sprint("@f", seed),
			body: &body, helpers: &helpers, observed: &observed, named: &named, memory: map[address]address{},
		}
		m.write()
	}
	r := run{must(ir.Parse("random.ll", body.String()+helpers.String()))(t), t.TempDir()}
	for name, text := range map[string]string{"observed.facts": observed.String(), "named.facts": named.String()} {
		if err := os.WriteFile(filepath.Join(r.facts, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	r.check(t)
	if unknown := r.rows(t, "observed(Inst, Mode, _, _), alloc.unknown(Inst, Mode)", ""); len(unknown) > 0 {
		t.Errorf("%d loads are unknown though nothing escapes, such as %s", len(unknown), unknown[0])
	}
}
