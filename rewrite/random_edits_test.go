package rewrite_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/ir"
)

// specimen is a module with the rows from which random edits of it are drawn.
type specimen struct {
	module  *ir.Module
	db      *irdl.Database
	t       *testing.T
	answers map[string][][]string
	random  *rand.Rand
}

func newSpecimen(t *testing.T, module *ir.Module) *specimen {
	return &specimen{module: module, db: irdl.NewDatabase(irdl.Options{Workers: 1}, module), t: t, answers: map[string][][]string{}}
}

// row returns a random row of a goal among those that start with some cells, or else empty cells.
func (s *specimen) row(goal string, first ...string) []string {
	if s.answers[goal] == nil {
		result, err := s.db.Query(s.t.Context(), goal)
		if err != nil {
			s.t.Fatal(err)
		}
		s.answers[goal] = slices.AppendSeq([][]string{}, result.Strings())
	}
	var rows [][]string
	for _, row := range s.answers[goal] {
		if slices.Equal(row[:len(first)], first) {
			rows = append(rows, row)
		}
	}
	if len(rows) == 0 {
		return make([]string, 8)
	}
	return pick(s.random, rows...)
}

func (s *specimen) oneOf(words string) string { return pick(s.random, strings.Split(words, "|")...) }

func (s *specimen) often() bool { return s.random.IntN(3) > 0 }

// randomRules returns rules for one edit, or now and then for two.
func (s *specimen) randomRules(random *rand.Rand) string {
	s.random = random
	var rules string
	for n := range 1 + random.IntN(6)/5 {
		d := &draft{specimen: s, key: n}
		pick(random, editors...)(d)
		rules += d.rules
	}
	return rules
}

// draft is the rules of an edit. Its methods return terms.
type draft struct {
	*specimen
	key      int
	premises []string
	rules    string
	void     bool // some part of it was not to be had in this module
}

func (d *draft) add(relation string, terms ...string) {
	if !d.void {
		d.rules += fmt.Sprintf("edit.%s(%s) :- %s.\n", relation, strings.Join(terms, ", "), strings.Join(append(d.premises, "module(_, _)"), ", "))
	}
}

func (d *draft) entity(spelling string) string {
	d.void = d.void || spelling == ""
	name := fmt.Sprint("E", len(d.premises))
	d.premises = append(d.premises, fmt.Sprintf("module_of(%s, _), %[1]s = %q", name, spelling))
	return name
}

func (d *draft) slot(cell string) string {
	if _, err := strconv.Atoi(cell); err == nil {
		return cell
	}
	d.void = d.void || cell == ""
	return strconv.Quote(cell)
}

func (d *draft) word(words string) string { return strconv.Quote(d.oneOf(words)) }

const (
	instGoal   = "block(B, F), inst(I, B, Opcode), value_type(I, T)" // the columns are in the order of their first use
	localGoal  = "function(F, _), value_type(V, T), block(B, F), inst(V, B, _)"
	someTypes  = "i1|i8|i16|i32|i32|i64|i64|ptr|ptr|float|double|<4 x i32>|<2 x double>|{ ptr, i32 }|[2 x i8]|void"
	someValues = "0|1|-1|null|undef|poison|zeroinitializer|true|1.0|0.1|0x3FB99999A0000000|none|<i32 1, i32 2>|{ ptr null, i32 0 }"
)

// place returns an instruction with its function.
func (d *draft) place() (inst, function string) {
	row := d.row(instGoal)
	return row[2], row[1]
}

// value returns a value that a function may name, mostly of a type.
func (d *draft) value(function, typ string) string {
	first := []string{function, typ}
	if typ == "" || d.random.IntN(5) == 0 {
		first = first[:1]
	}
	var row []string
	switch d.random.IntN(6) {
	case 0:
		return d.word(someValues)
	case 1:
		row = d.row("function(F, _), type_kind(T, _), value_type(V, T), param(V, F, _)", first...)
	case 2:
		row = append([]string{""}, d.row("type_kind(T, _), value_type(V, T), operand(_, _, V), !inst(V, _, _), !param(V, _, _)", first[1:]...)...)
	default:
		row = d.row("function(F, _), type_kind(T, Kind), value_type(V, T), block(B, F), inst(V, B, _), Kind != \"void\"", first...)[:4]
		row[2] = row[3]
	}
	if row[2] == "" {
		return `"poison"`
	}
	return d.entity(row[2])
}

func (d *draft) typed(function, typ string) string {
	value := d.value(function, typ)
	if value[0] == '"' || d.random.IntN(8) == 0 {
		return fmt.Sprintf(`[%q, " ", %s]`, typ, value)
	}
	return "[/typed, " + value + "]"
}

func (d *draft) block(function string) string {
	return d.entity(d.row("function(F, _), block(B, F)", function)[1])
}

func (d *draft) node(kind string) string {
	if !d.often() {
		kind = d.row("md_node(_, Kind)")[0]
	}
	return d.entity(d.row("md_node(_, Kind), md_node(N, Kind)", kind)[1])
}

var hole = regexp.MustCompile(`\$\w+|\{\{[^}]*\}\}`)

// fill turns a pattern into a text. $T is one type and $U another, $v a value of $T, $t one with its type,
// $i32 a typed value of that type, $b a block, $f a function, and {{a|b}} one of some words.
func (d *draft) fill(pattern, function, typ string) string {
	var items []string
	done := 0
	for _, at := range hole.FindAllStringIndex(pattern, -1) {
		var item string
		switch name := pattern[at[0]:at[1]]; name {
		case "$T":
			item = strconv.Quote(typ)
		case "$U":
			item = d.word(someTypes)
		case "$v":
			item = d.value(function, typ)
		case "$t":
			item = d.typed(function, typ)
		case "$b":
			item = d.block(function)
		case "$f":
			item = d.entity(d.row(`global(F, "function", _)`)[0])
		default:
			if item = d.word(strings.Trim(name, "{}")); name[0] == '$' {
				item = d.typed(function, name[1:])
			}
		}
		items, done = append(items, strconv.Quote(pattern[done:at[0]]), item), at[1]
	}
	return "[" + strings.Join(append(items, strconv.Quote(pattern[done:])), ", ") + "]"
}

var instructions = strings.Split(`{{add|sub|mul|udiv|shl|ashr|and|or|fadd|fdiv}} {{|||nsw|exact|disjoint|fast}} $t, $v
{{icmp|icmp|fcmp}} {{eq|slt|ult|oeq|une}} $t, $v
{{trunc|zext|sext|bitcast|ptrtoint|inttoptr|sitofp|fptoui|fpext|fptrunc|addrspacecast}} $t to $U
{{freeze|fneg}} $t
select $i1, $t, $t
load {{||volatile}} $T, $ptr{{|, align 4|, align 3}}
load atomic $T, $ptr {{acquire|release|unordered|}}{{|, align 8|, align 8}}
store $t, $ptr
store atomic $t, $ptr {{release|acquire|seq_cst}}, align 8
atomicrmw {{add|xchg|fadd|umax|mul}} $ptr, $t {{seq_cst|monotonic|unordered}}
cmpxchg $ptr, $t, $t acq_rel {{acquire|release|monotonic}}
fence {{seq_cst|acquire|monotonic}}
alloca $T{{|, i32 2|, align 16|, ptr null}}
getelementptr {{|inbounds|nsw}} $U, $ptr, $i64{{||, i32 0|, i32 1|, i64 1|, i32 7}}
extractvalue $t, {{0|1|5}}
insertvalue { ptr, i32 } poison, $t, {{0|1}}
insertelement <4 x i32> poison, $t, $i32
extractelement <4 x i32> zeroinitializer, $t
shufflevector <2 x i8> poison, <2 x i8> zeroinitializer, <2 x {{i32|i32|i64}}> {{zeroinitializer|<i32 0, i32 3>|<i32 0, i32 4>}}
phi $T [ $v, $b ]
va_arg $ptr, $T
landingpad { ptr, i32 } cleanup
{{|tail|musttail}} call $T $f($t)
call void $f()
call $T ($U, ...) $f($t, $i32)
call void asm sideeffect "", "{{|r|r,r|=r}}"($t)
call void @llvm.{{trap|donothing|assume|memcopy}}({{|i1 true}})
call $T @llvm.{{ctpop|fabs|bswap}}($t)
call $T @llvm.{{abs|ctlz|smax}}($t, $i1)
call void @llvm.memset.p0.i64($ptr, $i8, $i64, $i1)
call void @llvm.lifetime.start.p0($ptr)`, "\n")

var terminators = strings.Split(`br label $b
br $i1, label $b, label $b
switch $i32, label $b [ i32 0, label $b {{i32 1|i32 0|i64 1}}, label $b ]
ret $t
ret void
unreachable
resume $t
invoke void $f() to label $b unwind label $b`, "\n")

var globals = strings.Split(`@new = {{|internal|private|common|weak|appending|external|linkonce_odr}} {{||hidden|dllimport}} {{global|constant}} $T {{0|null|zeroinitializer|1.5|undef}}
@new = global [2 x i8] {{c"ab"|c"abc"|[i8 1, i8 2]|[i8 1]|[i8 1, i16 2]|<i8 1, i8 2>}}{{|, align 8|, align 6|, section "s"}}
@new = {{|internal|weak|common}} alias i8, ptr $f
@new = global $T $f
@llvm.used = {{appending|internal}} global [1 x ptr] [ptr $f]
%new = type { $T, $U }
declare {{||internal|extern_weak|fastcc|quickcc}} $T @new($U{{|, ...| noundef| nonnull}})
define {{|internal|extern_weak|available_externally}} $T @new($U %a) { ret $T {{%a|poison}} }`, "\n")

const (
	functionAttributes = `nounwind|noinline|alwaysinline|optnone|optsize|minsize|cold|hot|noreturn|naked|builtin|nobuiltin|speculatable|` +
		`readnone|memory(none)|memory(argmem: read)|memory(all)|allocsize(0)|allocsize(1,2)|allockind("alloc")|uwtable|alignstack(16)|jumptable|` +
		`internal|section "s"|align 16|nonnull|nounwnd|sspstrong|willreturn|"key"="value"|"frame-pointer"="some"|"no-jump-tables"="true"|strictfp|convergent`
	valueAttributes = `noundef|nonnull|noalias|signext|zeroext|inreg|align 8|align 3|dereferenceable(8)|dereferenceable(0)|dereferenceable|` +
		`readonly|readnone|writeonly|writable|returned|byval(i32)|sret(i64)|byref(i8)|nest|immarg|captures(none)|nocapture|nofree|swiftself|` +
		`swifterror|inalloca(i8)|elementtype(i8)|range(i32 0, 9)|nofpclass(nan)|allocptr|allocalign|dead_on_unwind|initializes((0, 4))|nounwind|` +
		`noundefined|internal|fastcc|"key"`
	someNodes = `!{}|!{i32 0, i32 9}|!{i8 0, i8 2}|!{i64 8}|!{i64 3}|!{float 2.5}|!{!"text"}|distinct !{}|!{!"branch_weights", i32 1, i32 2}|` +
		`!{!"branch_weights", i32 1}|!{!"function_entry_count", i64 7}|!{i32 1, !"mine", i32 1}|!{i32 7, !"PIC Level", i32 2}|distinct !DIAssignID()|` +
		`!DIBasicType(name: "t", size: 8)|!DIFile(filename: "f")|!DILocation(line: 1)|!DIThing()`
	attachments = "dbg|dbg|dbg|tbaa|range|nonnull|align|prof|noundef|alias.scope|noalias|llvm.loop|fpmath|annotation|invariant.load|DIAssignID|mine"
	expressions = `!DIExpression()|!DIExpression(DW_OP_deref)|!DIExpression(DW_OP_plus_uconst)|!DIExpression(DW_OP_LLVM_fragment, 0, 8)|` +
		`!DIExpression(DW_OP_LLVM_fragment, 32, 64)|!DIExpression(DW_OP_stack_value, DW_OP_deref)|!DIExpression(DW_OP_constu, 1, DW_OP_plus, DW_OP_stack_value)`
	fieldValues = `0|7|-1|70000|null|"text"|true|DW_TAG_member|DW_TAG_typedef|DW_TAG_union_type|DIFlagArtificial|DISPFlagOptimized|DW_ATE_signed|!{}`
)

func (d *draft) newNode() string {
	d.add("node", strconv.Itoa(d.key), d.word(someNodes))
	return fmt.Sprintf("[/node, %d]", d.key)
}

func (d *draft) anyType() string {
	if d.often() {
		return d.oneOf("i32|i64|ptr|i8|double")
	}
	return d.oneOf(someTypes)
}

var ownerGoals = []string{"call_target(Owner, _), call_arg(Owner, Slot, _)", "global(Owner, _, _), param(_, Owner, Slot)"}

var editors = []func(*draft){
	func(d *draft) { d.add("delete", d.entity(d.row("block_item(I, _, _)")[0])) },
	func(d *draft) {
		d.add("delete", d.entity(d.row(pick(d.random, "terminator(_, I)", "block(B, _)", "global(G, _, _)"))[0]))
	},
	func(d *draft) {
		row := d.row(instGoal)
		inst := d.entity(row[2])
		d.add("delete", inst)
		d.add("replace_uses", inst, d.value(row[1], row[4]))
	},
	insertInstruction, insertInstruction, insertInstruction,
	func(d *draft) {
		row := d.row("block(B, F), block_item(I, B, _)")
		anchor := d.row("function(F, _), block(B, F), block_item(I, B, _)", row[1])[2]
		d.add("copy", d.oneOf("/before|/after"), d.entity(pick(d.random, anchor, anchor, row[2])), "0", d.entity(row[2]))
	},
	func(d *draft) {
		row := d.row(instGoal)
		d.add("replace", d.entity(row[2]), d.fill(pick(d.random, instructions...), row[1], row[4]))
	},
	func(d *draft) {
		row := d.row("block(B, F), terminator(B, I)")
		d.add("replace", d.entity(row[2]), d.fill(pick(d.random, terminators...), row[1], d.anyType()))
	},
	func(d *draft) {
		inst, function := d.place()
		d.add("insert", "/before", d.entity(inst), "0", fmt.Sprintf(`[%s, "\n", [/label, %d]]`,
			pick(d.random, fmt.Sprintf(`["br label ", [/local, %d]]`, d.key), d.fill(pick(d.random, terminators...), function, "i32")), d.key))
	},
	func(d *draft) {
		row := d.row(localGoal)
		d.add("replace_uses", d.entity(row[1]), d.value(row[0], row[2]))
	},
	func(d *draft) {
		switch d.random.IntN(3) {
		case 0:
			row := d.row("block(B, F)")
			d.add("replace_uses", d.entity(row[0]), d.block(row[1]))
		case 1:
			d.add("replace_uses", d.entity(d.row("global(G, _, _)")[0]), d.entity(d.row("global(G, _, _)")[0]))
		default:
			row := d.row("md_node(N, Kind)")
			d.add("replace_uses", d.entity(row[0]), d.node(row[1]))
		}
	},
	setOperand, setOperand,
	editEdge, editEdge, guardInstruction, editSetting, editSetting, editFunction,
	func(d *draft) {
		d.add("set_operand", d.entity(d.row("initializer(G, _)")[0]), "0", d.word(someValues+`|c"abc"`))
	},
	func(d *draft) {
		row := d.row("block(B, F), inst(I, B, _), call_arg(I, Index, _), operand_type(I, Index, T)")
		d.add("set_argument", d.entity(row[2]), d.slot(row[3]), d.typed(row[1], pick(d.random, row[4], row[4], d.anyType())))
	},
	func(d *draft) {
		d.add("set_attribute", d.entity(d.row(pick(d.random, ownerGoals...))[0]), `"function"`, d.word(functionAttributes))
	},
	setValueAttribute, setValueAttribute,
	func(d *draft) {
		row := d.row("attribute(Owner, Slot, Name, _)")
		d.add("drop_attribute", d.entity(row[0]), d.slot(row[1]), d.slot(row[2]))
	},
	func(d *draft) {
		owner, _ := d.place()
		name := d.oneOf(attachments)
		if d.random.IntN(5) == 0 {
			owner = d.row("global(G, _, _)")[0]
		}
		if like := d.row("attachment(_, Name, _), attachment(_, Name, N)", name)[1]; like != "" && d.often() {
			d.add("set_attachment", d.entity(owner), d.slot(name), d.entity(like))
		} else {
			d.add("set_attachment", d.entity(owner), d.slot(name), d.newNode())
		}
	},
	func(d *draft) {
		row := d.row(pick(d.random, "attachment(Owner, Name, _)", "call(Owner, _), attachment(Owner, Name, _)"))
		d.add("drop_attachment", d.entity(row[0]), d.slot(row[1]))
	},
	func(d *draft) {
		row := d.row("md_node(_, Kind), md_node(N, Kind), md_ref(N, Field, Target), md_node(Target, Like)", d.row("md_node(_, Kind)")[0])
		d.add("set_field", d.entity(row[1]), d.slot(row[2]), d.node(row[4]))
	},
	func(d *draft) {
		node, field := d.field()
		if !d.often() {
			field = d.row("md_field(_, Field)")[0]
		}
		d.add("set_field", d.entity(node), d.slot(field), d.word(fieldValues))
	},
	func(d *draft) {
		row := d.row("md_operand(N, Index, _)")
		d.add("set_field", d.entity(row[0]), d.slot(row[1]), pick(d.random, d.word(`null|i32 1|i64 4|!"text"`), d.node("tuple")))
	},
	func(d *draft) {
		row := d.row("block(B, F), dbg_record(R, B, _)")
		switch record := d.entity(row[2]); d.random.IntN(4) {
		case 0:
			d.add("set_field", record, `"variable"`, d.node("DILocalVariable"))
		case 1:
			d.add("set_field", record, `"location"`, d.node("DILocation"))
		case 2:
			d.add("set_field", record, `"value"`, d.typed(row[1], d.anyType()))
		default:
			d.add("set_field", record, `"expression"`, d.word(expressions))
		}
	},
	func(d *draft) {
		node, field := d.field()
		if row := d.row("md_operand(N, Index, _)"); !d.often() {
			node, field = row[0], row[1]
		}
		d.add("drop_field", d.entity(node), d.slot(field))
		if d.random.IntN(8) == 0 {
			d.add("field_order", d.slot(d.row("md_node(_, Kind)")[0]), `["line", "name"]`)
		}
	},
	func(d *draft) {
		list := pick(d.random, d.entity(d.row(`md_node(N, "tuple")`)[0]), "[/named, "+d.word("llvm.module.flags|llvm.ident|llvm.dbg.cu|mine")+"]")
		d.add("append", list, "0", pick(d.random, d.node("DIBasicType"), d.newNode()))
	},
	func(d *draft) { d.add("drop_distinct", d.entity(d.row("md_distinct(N)")[0])) },
	func(d *draft) {
		d.add("replace", d.entity(d.row("md_node(N, _), ir_line(N, _)")[0]), d.word(someNodes))
	},
	func(d *draft) { d.add("declare", d.fill(pick(d.random, globals...), "", d.anyType())) },
	func(d *draft) {
		row := d.row("global(G, _, Name)")
		text := d.fill(pick(d.random, globals...), "", d.anyType())
		d.add("replace", d.entity(row[0]), strings.Replace(text, "@new", strings.Trim(strconv.Quote(row[0]+" "), `"`), 1))
	},
}

const edgeGoal = "block(From, F), block_edge(From, To)"

func editEdge(d *draft) {
	row := d.row(edgeGoal)
	switch from, to := d.entity(row[0]), d.entity(row[2]); d.random.IntN(3) {
	case 0:
		d.add("insert_on_edge", from, to, "0", d.fill(pick(d.random, instructions...), row[1], d.anyType()))
	case 1:
		d.add("redirect", from, to, d.block(row[1]))
	default:
		d.add("drop_edge", from, to)
	}
}

func guardInstruction(d *draft) {
	row := d.row(instGoal)
	d.add("guard", d.entity(row[2]), "0", d.value(row[1], "i1"), pick(d.random, d.value(row[1], row[4]), d.fill(pick(d.random, terminators...), row[1], row[4])))
}

const (
	someProperties = `linkage internal|linkage private|linkage external|linkage weak|linkage common|linkage available_externally|linkage extern_weak|` +
		`visibility hidden|visibility secret|dll_storage dllimport|dll_storage dllexport|section s|partition p|comdat c|gc shadow-stack|` +
		`code_model large|code_model huge|align 8|align 3|cc fastcc|cc x86_intrcc|thread_local localexec|thread_local far|addrspace 1|` +
		`predicate slt|ordering acquire|ordering release|operation xor|syncscope s`
	someFlags = "constant|dso_local|unnamed_addr|externally_initialized|volatile|atomic|nsw|exact|inbounds|fast|tail|musttail|cleanup|quick"
)

func editSetting(d *draft) {
	owner := d.entity(d.row(pick(d.random, "global(G, _, _)", "global(G, \"variable\", _)", "inst(I, _, _)", "flag(I, _), inst(I, _, _)"))[0])
	switch name, text, _ := strings.Cut(d.oneOf(someProperties), " "); d.random.IntN(6) {
	case 0:
		d.add("drop_property", owner, d.slot(name))
	case 1:
		d.add("drop_flag", owner, d.word(someFlags))
	case 2:
		d.add("set_flag", owner, d.word(someFlags))
	default:
		d.add("set_property", owner, d.slot(name), d.slot(text))
	}
}

func editFunction(d *draft) {
	switch function := d.entity(d.row(`global(F, "function", _)`)[0]); d.random.IntN(5) {
	case 0:
		d.add("clone", function, d.word("twin|llvm.twin"))
	case 1:
		d.add("constructor", function, "1")
		d.add("used", function)
	case 2:
		d.add("add_param", function, "0", d.word(someTypes), d.word(someValues))
		d.add("rename", function, `"longer"`)
	case 3:
		d.add("drop_param", function, d.oneOf("0|1"))
		d.add("rename", function, `"shorter"`)
	default:
		d.add("rename", function, d.word("other|llvm.trap|llvm.used"))
	}
}

// field draws the kind first, or nearly all would be of locations.
func (d *draft) field() (node, field string) {
	row := d.row("md_node(_, Kind), md_node(N, Kind), md_field(N, Field)", d.row("md_node(_, Kind)")[0])
	return row[1], row[2]
}

func insertInstruction(d *draft) {
	inst, function := d.place()
	anchor := d.entity(inst)
	text := d.fill(pick(d.random, instructions...), function, d.anyType())
	if d.often() {
		text = fmt.Sprintf("[%s, [/location, %s]]", text, anchor)
	}
	if d.often() {
		d.add("insert", d.oneOf("/before|/after"), anchor, "0", text)
	} else {
		d.add("insert", d.oneOf("/start|/end|/end"), d.block(function), "0", text)
	}
}

func setOperand(d *draft) {
	row := d.row("block(B, F), inst(I, B, _), operand(I, Index, V), value_type(V, T)")
	d.add("set_operand", d.entity(row[2]), d.slot(row[3]), d.value(row[1], row[5]))
}

func setValueAttribute(d *draft) {
	row := d.row(pick(d.random, ownerGoals...))
	d.add("set_attribute", d.entity(row[0]), d.slot(pick(d.random, row[1], row[1], "return")), d.word(valueAttributes))
}
