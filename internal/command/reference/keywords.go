package reference

import (
	"slices"
	"strings"
)

// Keyword is a function, a predicate or a descriptor of the rule language.
type Keyword struct {
	// Form shows how it is written, as in "fn:abs(Number)".
	Form, Doc string
	// Example is a goal that holds, or "".
	Example string
}

// Name returns the part of the form before the bracket.
func (k Keyword) Name() string {
	name, _, _ := strings.Cut(k.Form, "(")
	return name
}

// Describe returns the form, the description and the example.
func (k Keyword) Describe() string {
	text := k.Form + "\n\n" + k.Doc + "\n"
	if k.Example != "" {
		text += "\nExample:  " + k.Example + "\n"
	}
	return text
}

// Keywords returns them all. The functions for floats, names, times and durations are Mangle's, and are not listed.
func Keywords() []Keyword {
	return slices.Concat(functions, conditions, reducers, predicates, descriptors)
}

var keywordSections = []struct {
	heading  string
	keywords []Keyword
}{{"Functions", functions}, {"Conditions of a choice", conditions}, {"Reducers", reducers}, {"Predicates", predicates}, {"Descriptors", descriptors}}

var functions = []Keyword{
	{"fn:plus(A, B, ...)", "The sum. Overflow is an error, as in all arithmetic outside fn:wrap.", "fn:plus(1, 2, 3) = 6"},
	{"fn:minus(A, B, ...)", "The difference.", "fn:minus(5, 2) = 3"},
	{"fn:mult(A, B, ...)", "The product.", "fn:mult(4, 8) = 32"},
	{"fn:div(A, B, ...)", "The quotient, rounded toward zero. Division by zero is an error.", "fn:div(7, 2) = 3"},
	{"fn:mod(A, B)", "The remainder of fn:div.", "fn:mod(7, 2) = 1"},
	{"fn:abs(Number)", "The number without its sign.", "fn:abs(-3) = 3"},
	{"fn:gcd(A, B)", "The greatest common divisor.", "fn:gcd(12, 8) = 4"},
	{"fn:least(A, B, ...)", "The least of some numbers, or of members of an enumeration.", "fn:least(3, 8) = 3"},
	{"fn:greatest(A, B, ...)", "The greatest of some numbers, or of members of an enumeration.", "fn:greatest(3, 8) = 8"},
	{"fn:align_up(Number, Alignment)", "The next multiple of the alignment, at or above the number.", "fn:align_up(13, 8) = 16"},
	{"fn:wrap:plus(A, B)", "The sum modulo 2^64.", "fn:wrap:plus(9223372036854775807, 1) < 0"},
	{"fn:wrap:minus(A, B)", "The difference modulo 2^64.", "fn:wrap:minus(-2, 9223372036854775807) > 0"},
	{"fn:wrap:mult(A, B)", "The product modulo 2^64.", "fn:wrap:mult(4294967296, 4294967296) = 0"},
	{"fn:bit:and(A, B)", "The bits that both numbers have.", "fn:bit:and(12, 10) = 8"},
	{"fn:bit:or(A, B)", "The bits that either number has.", "fn:bit:or(12, 10) = 14"},
	{"fn:bit:xor(A, B)", "The bits that just one of the numbers has.", "fn:bit:xor(12, 10) = 6"},
	{"fn:bit:not(Number)", "The number with all 64 bits inverted.", "fn:bit:not(0) = -1"},
	{"fn:bit:floor(Number)", "The nearest power of two at or below the number, or 0 if there is none.", "fn:bit:floor(12) = 8"},
	{"fn:bit:ceil(Number)", "The nearest power of two at or above the number.", "fn:bit:ceil(12) = 16"},
	{"fn:bit:signed(Number, Width)", "The low bits of the number, read as a signed number.", "fn:bit:signed(255, 8) = -1"},
	{"fn:shift:left(Number, Bits)", "The number shifted left by 0 to 63 bits.", "fn:shift:left(1, 4) = 16"},
	{"fn:shift:right(Number, Bits)", "The number shifted right by 0 to 63 bits, with its sign.", "fn:shift:right(-16, 2) = -4"},
	{"fn:shift:right_unsigned(Number, Bits)", "The number shifted right by 0 to 63 bits, with zeros coming in.", "fn:shift:right_unsigned(-1, 60) = 15"},
	{"fn:number:to_string(Number)", "The number in decimal.", `fn:number:to_string(255) = "255"`},
	{"fn:number:to_hex(Number)", "The number in hexadecimal.", `fn:number:to_hex(255) = "0xff"`},

	{"fn:string:to_number(String)", "The number that a string spells, in decimal or hexadecimal.", `fn:string:to_number("0xff") = 255`},
	{"fn:string:concat(Value, ...)", "The values as one string. Numbers, names and entities are spelled out.", `fn:string:concat("needs ", 8, " bytes") = "needs 8 bytes"`},
	{"fn:string:join(List, Separator)", "The items of a list as one string, with a separator between them.", `fn:string:join(["a", 1], ", ") = "a, 1"`},
	{"fn:string:len(String)", "The length in bytes.", `fn:string:len("main") = 4`},
	{"fn:string:byte(String, Index)", "One byte, as a number. Indices start at 0.", `fn:string:byte("AB", 1) = 66`},
	{"fn:string:substring(String, From, To)", "The bytes from From up to, but without, To.", `fn:string:substring("llvm.trap", 0, 4) = "llvm"`},
	{"fn:string:split(String, Separator)", "The list of the parts between separators.", `fn:string:split("a.b", ".") = ["a", "b"]`},
	{"fn:string:replace(String, Old, New, Count)", "The string with the first Count occurrences replaced, or all if Count is -1.", `fn:string:replace("a.b.c", ".", "_", -1) = "a_b_c"`},
	{"fn:string:to_json(String)", "The string in quotes, with JSON's escapes.", `fn:string:to_json("a") = "\"a\""`},
	{"fn:demangle(Symbol)", "A C++ or Rust name as its source spells it. Any other name stays as it is.", `fn:demangle("_ZN2os4lockEi") = "os::lock(int)"`},

	{"fn:list:len(List)", "The number of items.", "fn:list:len([5, 6]) = 2"},
	{"fn:list:get(List, Index)", "One item. Indices start at 0.", "fn:list:get([5, 6], 1) = 6"},
	{"fn:list:slice(List, From, To)", "The items from From up to, but without, To.", "fn:list:slice([5, 6, 7], 1, 3) = [6, 7]"},
	{"fn:list:contains(List, Value)", "/true if the list has the value, and else /false.", "/true = fn:list:contains([5, 6], 6)"},
	{"fn:list:rank(Sorted, Value)", "How many items of a sorted list precede a value. It is a binary search.", "fn:list:rank([10, 20, 30], 25) = 2"},
	{"fn:list:cons(Item, List)", "A copy of the list with an item in front.", "fn:list:cons(1, [2]) = [1, 2]"},
	{"fn:list:append(List, Item)", "A copy of the list with an item at the end.", "fn:list:append([1], 2) = [1, 2]"},
	{"fn:list:concat(List, ...)", "The items of the lists, one list after another.", "fn:list:concat([1], [2, 3]) = [1, 2, 3]"},
	{"fn:list:seconds(Pairs)", "The second parts of a list of pairs. After fn:collect of fn:pair(Key, Item), it gives the items in the order of their keys.", `fn:list:seconds([fn:pair(1, "b"), fn:pair(2, "a")]) = ["b", "a"]`},
	{"fn:pair(First, Second)", "A pair. Like a list, it is also a pattern that takes a pair apart.", "fn:pair(1, _) = fn:pair(1, 2)"},
	{"fn:pair:fst(Pair)", "The first part of a pair.", "fn:pair:fst(fn:pair(1, 2)) = 1"},
	{"fn:pair:snd(Pair)", "The second part of a pair.", "fn:pair:snd(fn:pair(1, 2)) = 2"},
	{"fn:tuple(Value, ...)", "The values as nested pairs.", "fn:tuple(1, 2, 3) = fn:pair(1, fn:pair(2, 3))"},
	{"fn:map:get(Map, Key)", "The value that a map has for a key.", `fn:map:get([1: "a"], 1) = "a"`},
	{"fn:struct:get(Struct, Field)", "One field of a struct.", "fn:struct:get({/size: 4}, /size) = 4"},
	{"fn:set:of(List)", "The items as a set, which is a sorted list without repeats.", "fn:set:of([2, 1, 2]) = [1, 2]"},
	{"fn:set:union(A, B)", "The items that are in either set.", "fn:set:union([1, 2], [2, 3]) = [1, 2, 3]"},
	{"fn:set:intersection(A, B)", "The items that are in both sets.", "fn:set:intersection([1, 2], [2, 3]) = [2]"},
	{"fn:set:difference(A, B)", "The items of the first set that are not in the second.", "fn:set:difference([1, 2], [2, 3]) = [1]"},
	{"fn:set:prune(Lists, Prefixes)", "Of a set of lists, such as access paths, those that start with none of the prefixes.", "fn:set:prune([[1, 2], [3]], [[1]]) = [[3]]"},
	{"fn:set:no_longer(Lists, Length)", "Of a set of lists, those of at most that length.", "fn:set:no_longer([[1, 2], [3]], 1) = [[3]]"},
	{"fn:set:rebase(Lists, Moves)", "For each [From, To] in Moves, the lists that start with From, with To in its place.", "fn:set:rebase([[1, 2], [3]], [[[1], [9]]]) = [[9, 2]]"},

	{"fn:interval:plus(A, B)", "The sum of two intervals, each fn:pair(Low, High). The least and the greatest 64-bit number are the infinities, and stay.", "fn:interval:plus(fn:pair(0, 9), fn:pair(1, 1)) = fn:pair(1, 10)"},
	{"fn:interval:hull(A, B)", "The least interval that holds both.", "fn:interval:hull(fn:pair(0, 1), fn:pair(5, 6)) = fn:pair(0, 6)"},
	{"fn:strided:multiples(Step, First, Last)", "The strided interval [Low, High, Stride] from Step × First to Step × Last. From 2^40 on, a side has no end.", "fn:strided:multiples(8, 0, 3) = [0, 24, 8]"},
	{"fn:strided:hull(A, B)", "The least strided interval that holds both.", "fn:strided:hull([0, 0, 0], [8, 8, 0]) = [0, 8, 8]"},
	{"fn:strided:plus(A, B)", "The sum of two strided intervals.", "fn:strided:plus([0, 24, 8], [4, 4, 0]) = [4, 28, 8]"},
	{"fn:strided:advance(A, Step, Members)", "As fn:strided:plus, but if A has more than Members members, it first loses the end that the step leads to, so that cycles stop. Members is 4 if it is left out.", "fn:strided:advance([0, 8, 8], [8, 8, 0]) = [8, 16, 8]"},
	{"fn:strided:widen(Old, New)", "The hull of two strided intervals, without an end on each side where New goes further.", "fn:strided:widen([0, 16, 8], [0, 8, 8]) = [0, 16, 8]"},
	{"fn:strided:blocks(Starts, Length, Width)", "The numbers of the blocks of Width bytes that Length bytes may overlap, if they start in a strided interval.", "fn:strided:blocks([0, 0, 0], 16, 8) = [0, 1, 1]"},

	{"fn:if(Condition, Value, ..., Otherwise)", "The value after the first condition that holds, or else the last. Only the chosen value can fail. " +
		"A condition is a comparison such as fn:lt, a predicate or a relation written as a function, or a value that is /true. " +
		"The relation must not be in the rule's own recursion. A variable that stands only within the choice is bound by a condition, for the value after it. " +
		"The choices of one rule have at most 2,000 cases.", `fn:if(fn:string:contains("llvm.trap", "."), "dotted", "plain") = "dotted"`},
}

var conditions = []Keyword{
	{"fn:eq(A, B)", "The values are equal. Either may be a pattern.", "fn:if(fn:eq([/array, 8], [/array, Stride]), Stride, 1) = 8"},
	{"fn:ne(A, B)", "The values differ.", "fn:if(fn:ne(1, 2), 1, 0) = 1"},
	{"fn:lt(A, B)", "A is less than B.", "fn:if(fn:lt(2, 2), 1, 0) = 0"},
	{"fn:le(A, B)", "A is at most B.", "fn:if(fn:le(2, 2), 1, 0) = 1"},
	{"fn:gt(A, B)", "A is greater than B.", "fn:if(fn:gt(2, 2), 1, 0) = 0"},
	{"fn:ge(A, B)", "A is at least B.", "fn:if(fn:ge(2, 2), 1, 0) = 1"},
	{"fn:and(Condition, ...)", "All the conditions hold.", "fn:if(fn:and(fn:lt(1, 2), fn:lt(3, 2)), 1, 0) = 0"},
	{"fn:or(Condition, ...)", "One of the conditions holds.", "fn:if(fn:or(fn:lt(1, 2), fn:lt(3, 2)), 1, 0) = 1"},
	{"fn:not(Condition)", "The condition does not hold.", "fn:if(fn:not(fn:lt(3, 2)), 1, 0) = 1"},
}

var reducers = []Keyword{
	{Form: "fn:group_by(Key, ...)", Doc: "After `|> do`, makes a group of the rows that agree on the keys. Each `let` after it reduces a group to one value."},
	{Form: "fn:count()", Doc: "The number of rows in the group."},
	{Form: "fn:count_distinct()", Doc: "The number of different rows in the group."},
	{Form: "fn:sum(Number)", Doc: "The sum over the group."},
	{Form: "fn:avg(Number)", Doc: "The mean over the group."},
	{Form: "fn:min(Value)", Doc: "The least value in the group. Values of any kind compare, and members of an enumeration in its order, also within lists, pairs and structs."},
	{Form: "fn:max(Value)", Doc: "The greatest value in the group, in the order of fn:min."},
	{Form: "fn:pick_any(Value)", Doc: "The first value of the group in sorted order."},
	{Form: "fn:collect(Value, ...)", Doc: "The values of the group as a sorted list, with repeats."},
	{Form: "fn:collect_distinct(Value, ...)", Doc: "The values of the group as a sorted list, without repeats."},
	{Form: "fn:collect_to_map(Key, Value)", Doc: "A map with the least value of each key in the group."},
}

var predicates = []Keyword{
	{":string:starts_with(String, Prefix)", "The string starts so.", `:string:starts_with("llvm.trap", "llvm.")`},
	{":string:ends_with(String, Suffix)", "The string ends so.", `:string:ends_with("UART_IRQHandler", "Handler")`},
	{":string:contains(String, Part)", "The string has that part.", `:string:contains("llvm.memcpy.p0", "memcpy")`},
	{":string:matches(String, Regexp)", "A regular expression, in Go's syntax, matches somewhere in the string.", `:string:matches("isr_12", "^isr_[0-9]+$")`},
	{":string:captures(String, Regexp, Groups)", "A regular expression matches, and Groups lists what its groups matched.", `:string:captures("isr_12", "_([0-9]+)", ["12"])`},
	{":string:to_number(String, Number)", "The string spells a number. Unlike fn:string:to_number, it is no error if it does not.", `:string:to_number("12", 12)`},
	{":list:member(Item, List)", "The item is in the list.", ":list:member(6, [5, 6])"},
	{":list:at(List, Index, Item)", "The list has the item at that index.", ":list:at([5, 6], 1, 6)"},
	{":match_pair(Pair, First, Second)", "The value is a pair of these parts.", ":match_pair(fn:pair(1, 2), 1, 2)"},
	{":match_cons(List, Head, Tail)", "The value is a list with this first item and this rest.", ":match_cons([1, 2], 1, [2])"},
	{":match_nil(List)", "The value is the empty list.", ":match_nil([])"},
	{":match_field(Struct, Field, Value)", "The struct has that field.", ":match_field({/size: 4}, /size, 4)"},
	{":match_entry(Map, Key, Value)", "The map has that entry.", `:match_entry([1: "a"], 1, "a")`},
	{":strided:may_meet(A, B)", "Two strided intervals overlap, and have a remainder in common.", "!:strided:may_meet([0, 16, 8], [4, 20, 8])"},
	{":range(From, To, Number)", "From <= Number < To. It lists at most 1,048,576 numbers; between constants that are further apart, another premise must bind Number.", ":range(0, 4, 3)"},
	{":precedes(A, B)", "A sorts before B. Values sort by kind, in the order numbers, entities, strings, names and composites, and then by value. " +
		"Entities sort by their place in the module, and names by their text, also those of an enumeration.", `:precedes(9, "a")`},
}

var descriptors = []Keyword{
	{Form: `doc("Text")`, Doc: "Describes the relation, for `irdl schema` and editors."},
	{Form: `example("Goal")`, Doc: "A goal that shows the relation in use."},
	{Form: "open()", Doc: "Other packages may add facts and rules to the relation."},
	{Form: "private()", Doc: "Other packages may not read the relation."},
	{Form: "public()", Doc: "Other packages may read the relation, though its package is `private_by_default()`. So may they if it has `doc` or `open`."},
	{Form: `words([Column], "read", "write")`, Doc: "The only strings or names that these columns hold. Any other is reported, in a premise, a head, a setting or a .facts file."},
	{Form: "constant(Value)", Doc: "The relation has this one row, so that fn:NAME() is a named constant."},
	{Form: "enum(/least, ..., /greatest)", Doc: "Declares the type /NAME, whose values are these names. The relation lists them. " +
		"Comparisons, fn:least, fn:greatest, fn:min, fn:max and the merges min and max follow this order. " +
		"They know it from a column's type, through any rules that hand the value on, or else from the enumerations of their own package."},
	{Form: "union(Variant, ...)", Doc: "Declares the type /NAME. A variant is a name, or a list, pair or struct whose first value is a tag and whose others are types. The relation tests a value. " +
		"A wrong tag, length, field or type of a part is an error, and a pattern gives its variables the types of its parts."},
	{Form: "record(Shape)", Doc: "Declares the type /NAME as one list, pair or struct of types, without a tag. " +
		"Declared types may stand in each other, and in fn:List, fn:Pair, fn:Tuple and fn:Union."},
	{Form: "parameter()", Doc: "The relation is a parameter, and all that depends on it is a template. " +
		"With `parameter(/optional)`, an instance may leave it out, and it then has the rows of its own rules, or none. A parameter may be a merge, or the input of a graph operator."},
	{Form: `instance("template", {/parameter: "argument"})`, Doc: "The relation is a template with a relation for each parameter. The name of another instance stands for its arguments. " +
		"A template of another package is named with that package; its parameters are not, and may be private. " +
		"Any relation with the right columns is an argument, even a deferred one or one that depends on the instance. " +
		"Instances with the same arguments share their work, and an instance of a deferred template is deferred. " +
		"A template may declare instances over its own parameters, up to 8 deep. `irdl explain` shows the rules as those of template<instance>."},
	{Form: "extensional()", Doc: "The relation has facts, but no rules."},
	{Form: "escaped()", Doc: "In the strings of the relation's .facts file, `\\\\`, `\\t`, `\\n`, `\\r` and `\\xNN` are escapes, as `irdl export` writes them."},
	{Form: "deferred()", Doc: "The relation is never stored: its rules run where it is called. It needs a `mode`, and cannot recurse or aggregate. A pattern in its head takes apart what the caller gives."},
	{Form: `mode("+", "-")`, Doc: `One way to call a deferred relation: the caller must bind the columns that are marked "+".`},
	{Form: "fundep([Key], [Value])", Doc: "With `merge`, makes the relation a lattice, which keeps one value for each key. Alone, it is not enforced."},
	{Form: `merge([Value], "name")`, Doc: `How a lattice joins two values: "min", "max", "flat", "union", "intersection", "interval", "strided", or a deferred relation of three columns. ` +
		`Each value column may have its own. After a key has changed 16 times, "interval" and "strided" make a bound that still moves infinite.`},
	{Form: `widen([Value], "name", Changes)`, Doc: "Makes a lattice stop growing. The name is that of a deferred relation (Old, New, Result). It gives a key's value from the 16th change on, or from the one that Changes says, up to 255. " +
		"The rules that start the recursion do not count as changes. New is the join of Old and all that a round derives, and the result is joined with New, so nothing is lost. " +
		"The outcome is the same for any plan and any number of threads, but a rule that takes more rounds to say the same can change it."},
	{Form: `narrow([Value], "name", Rounds)`, Doc: "Wins back precision after widening. The name is that of a deferred relation (Old, New, Result). It runs once the recursion has ended, until nothing changes, but for at most Rounds, which is 100 if it is left out. " +
		"A round runs all rules of the recursion once, and New is what they derive from the last round's values. The result is joined with New. " +
		"Other lattices of the recursion take their new values, and a key that no rule derives any more loses its row. `irdl explain` shows the rows before narrowing as premises."},
	{Form: "demand([Column, ...])", Doc: "A goal's constants limit the rows that are derived only through these columns. With `[]`, the relation is always derived whole."},
	{Form: `graph("operator", "root", "edge")`, Doc: `The rows come from a graph algorithm, over any relations of one and two columns. "dominators" gives (Node, ImmediateDominator); ` +
		`a root has none, nor has a node that several roots reach with no node in common. "depth_first" gives (Node, Pre, Last, Post), for a search that takes roots and successors in sorted order; ` +
		`a node's subtree has the preorder numbers Pre to Last. "components" takes no roots, and gives (Node, Least) with the least node of each strong component.`},
}
