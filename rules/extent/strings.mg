# How long the string behind a pointer is.
#
# From each instruction that reads a string, walk back to those that last wrote its buffer, into
# callees too. A text is [Buffer, Offset, Unit]: the characters of Unit bytes from an offset on. The buffer is
# the pointer's object if it can have only one, and else its base.

Package extent!

Decl string_length(Call, Pointer, Unit, Least, Most)
  descr [doc("When a string function is called, the string behind an argument has between so many characters of Unit bytes. A string that may have any length has no row."),
         example("extent.string_length(Call, Pointer, 1, Least, Most)")]
  bound [/inst, /value, /number, /number, /number].
string_length(Call, Pointer, Unit, Least, Most) :- reads_text(Call, Pointer, Unit, Text), holds(Call, Text, Least, _, Most), Most < fn:no_end().

Decl no_end(Length) descr [constant(fn:shift:left(1, 38))].

# Who asks

reads_string(Call, Pointer, Unit) :- string_call(Call, Operation, Unit), string_argument(Operation, Index), call_arg(Call, Index, Pointer).
reads_string(Call, Pointer, 1) :- printed_string(Call, Pointer).
reads_string(Entry, String, 1) :- scans(_, _, Entry, String).
reads_string(Point, Option, Unit) :- reads_string(Point, Pointer, Unit), ssa.option(fn:origin(Pointer), Option).
reads_string(Point, Option, Unit) :- reads_string(Point, Pointer, Unit), option(fn:origin(Pointer), _, _, Option), value_type(Option, _).
reads_string(Call, Argument, Unit) :- reads_string(Point, Pointer, Unit), passed_by(Point, Pointer, Call, Argument).

# A load that takes the next byte of a string in each lap, and the branch before the loop.
scans(Load, Loop, Entry, String) :-
  plain(Load, "load", Pointer), memory.width(Load, 1), guard.compares_on_edge(From, _, Load, "eq", Zero), number(Zero, 0), cfg.innermost_loop(From, Loop),
  goes_through(Pointer, Loop, String), value_type(String, _), cfg.idom(Loop, Before), terminator(Before, Entry).

Decl goes_through(Pointer, Loop, String) descr [deferred(), mode("+", "+", "-")].
goes_through(Walker, Loop, String) :- steps(Walker, Loop, String, 1).
goes_through(Gep, Loop, String) :-
  indices(Gep, [[_, Index, 1]]), layout.gep_constant_part(Gep, 0), ssa.input(Gep, 0, String), !changes_in(String, Loop),
  steps(fn:if(fn:converted(Index, Narrow), Narrow, Index), Loop, Start, 1), number(Start, 0).

Decl changes_in(Value, Loop) descr [deferred(), mode("+", "+")].
changes_in(Inst, Loop) :- inst(Inst, Block, _), cfg.dominates(Loop, Block), !inst(Inst, _, "getelementptr").
changes_in(Gep, Loop) :- inst(Gep, Block, "getelementptr"), cfg.dominates(Loop, Block), !pointer.offset(Gep, _, _).

string_argument(Operation, 0) :- :list:member(Operation, [/length, /append, /append_up_to]).
string_argument(Operation, 1) :- :list:member(Operation, [/copy, /append, /append_up_to]).

# What a caller has for a string that its callee reads: an argument, or a pointer to a buffer that has been filled somewhere.
Decl passed_by(Point, Pointer, Call, Argument) descr [deferred(), mode("+", "+", "-", "-")].
passed_by(Point, Pointer, Call, Argument) :-
  param(fn:origin(Pointer), Function, Index), cfg.function_of(Point, Function), sole_callee(Call, Function), call_arg(Call, Index, Argument).
passed_by(Point, Pointer, Call, Pointer) :-
  cfg.function_of(Point, Function), !param(fn:origin(Pointer), Function, _), buffer(Pointer, Object, _), filled(Object), pointer.object(Object, _),
  !cfg.function_of(Object, Function), sole_callee(Call, Function).

filled(Buffer) :- string_call(Call, Operation, _), Operation != /length, call_arg(Call, 0, Pointer), buffer(Pointer, Buffer, _).

Decl buffer(Pointer, Buffer, Offset) descr [deferred(), mode("+", "-", "-")].
buffer(Pointer, Object, fn:plus(Start, Offset)) :- pointer.offset(Pointer, Base, Offset), small_constant(Offset), sole_target(Base, Object, Start).
buffer(Pointer, Base, Offset) :- pointer.offset(Pointer, Base, Offset), small_constant(Offset), !sole_target(Base, _, _).

reads_text(Point, Pointer, Unit, [Buffer, Offset, Unit]) :- reads_string(Point, Pointer, Unit), buffer(Pointer, Buffer, Offset).

# Reads with no write between them have one unknown for their length, named after the first.

length_unknown(Point, Pointer, Unit, [[/length, Unit, First], Same]) :- first_read(Point, Pointer, Unit, [First, Same]).

first_read(Point, Pointer, Unit, First) :-
  read_since(Point, Pointer, Unit, Era), read_since(Earlier, Other, Unit, Era), not_after(Earlier, Point), Any = [Earlier, Other]
  |> do fn:group_by(Point, Pointer, Unit), let First = fn:min(Any).

read_since(Point, Pointer, Unit, [Function, Name, Write]) :-
  reads_string(Point, Pointer, Unit), name(fn:origin(Pointer), Name, _), cfg.function_of(Point, Function), home(Pointer, Buffer),
  Write = fn:later(fn:latest([/buffer, Function, Buffer], Point), fn:latest([/through, Function, fn:base_name(Pointer)], Point)).

change([/buffer, Function, Buffer], Inst) :- writes(Inst, Buffer), cfg.function_of(Inst, Function).
change([/through, Function, Name], Inst) :- may_write(Inst, Pointer), base_name(Pointer, Name), cfg.function_of(Inst, Function).

Decl not_after(Earlier, Point) descr [deferred(), mode("+", "+")].
not_after(Point, Point).
not_after(Earlier, Point) :- cfg.inst_dominates(Earlier, Point).

# Who writes

Decl home(Pointer, Buffer) descr [deferred(), mode("+", "-")].
home(Pointer, fn:if(fn:sole_target(Base, Object, _), Object, Base)) :- pointer.base(Pointer, Base).

watched(Buffer) :- reads_string(_, Pointer, _), home(Pointer, Buffer), !constant.fixed_global(Buffer, _).
watched(Buffer) :- watched(Target), copies_into(_, Target, Buffer), !constant.fixed_global(Buffer, _).

copies_into(Call, Target, Source) :- string_call(Call, /copy_up_to, _), call_arg(Call, 0, To), home(To, Target), call_arg(Call, 1, From), home(From, Source).

may_write(Inst, Pointer) :- memory.may_access(Inst, "write", Pointer), !ssa.assigns(Inst, _, _), !sole_callee(Inst, _).

# A pointer to one of several buffers may be written through: here, in a callee, or after it has been stored.
written_through(Base) :- may_write(_, Pointer), pointer.base(Pointer, Base).
written_through(Base) :- memory.leaks(Pointer, Store), inst(Store, _, "store"), pointer.base(Pointer, Base).
written_through(Base) :- written_through(Param), given(_, Pointer, Param), pointer.base(Pointer, Base).
written_through(Base) :- written_through(Merge), pointer.choice(Merge, Option), pointer.base(Option, Base).

given(Call, Pointer, Param) :- sole_callee(Call, Function), param(Param, Function, Index), call_arg(Call, Index, Pointer).

obscurely_writes(Call, Buffer) :- given(Call, Pointer, Param), written_through(Param), home(Pointer, Buffer), watched(Buffer), !sole_target(Param, Buffer, _).
obscurely_writes(Inst, Buffer) :- may_write(Inst, Pointer), pointer.base(Pointer, Merge), merged(Merge, Buffer), !home(Pointer, Buffer).
obscurely_writes(Call, Buffer) :- given(Call, Pointer, Param), written_through(Param), pointer.base(Pointer, Merge), merged(Merge, Buffer).

merged(Merge, Buffer) :- pointer.choice(Merge, Option), home(Option, Buffer), watched(Buffer), filled(Buffer), !pointer.base(Merge, Buffer).
merged(Merge, Buffer) :- merged(Inner, Buffer), pointer.base(Option, Inner), pointer.choice(Merge, Option).

writes(Inst, Buffer) :- may_write(Inst, Pointer), home(Pointer, Buffer), watched(Buffer).
writes(Inst, Buffer) :- obscurely_writes(Inst, Buffer).
writes(Call, Object) :- modifies(Function, Object), callee(Call, Function).
writes(Call, Object) :- exposed_in(Function, Object), foreign_call(Call, Function).

followed_into_callees(Object) :- watched(Object), filled(Object), pointer.object(Object, _).

modifies(Function, Object) :- writes(Inst, Object), followed_into_callees(Object), cfg.function_of(Inst, Function), !local_of(Object, Function).

Decl local_of(Object, Function) descr [deferred(), mode("+", "+")].
local_of(Alloca, Function) :- inst(Alloca, _, "alloca"), cfg.function_of(Alloca, Function).

exposed_in(Function, Buffer) :-
  reads_string(Point, Pointer, _), home(Pointer, Buffer), filled(Buffer), exposed(Buffer), cfg.function_of(Point, Function).
exposed_in(Function, Object) :- modifies(Function, Object), exposed(Object).

exposed(Buffer) :- filled(Buffer), !pointer.object(Buffer, _).
exposed(Object) :- filled(Object), alloc.escaped(Object).

foreign_call(Call, Function) :- memory.may_access_others(Call, "write"), cfg.function_of(Call, Function).

writers(Block, Buffer, Writers) :- writes(Inst, Buffer), inst(Inst, Block, _) |> do fn:group_by(Block, Buffer), let Writers = fn:collect(Inst).

# The walk. A point is an instruction, just before it runs, or [Block] for the end of a block.

asked(Point, Text) :- reads_text(Point, _, _, Text).
asked(Earlier, Text) :- comes_from(_, Text, Earlier).
asked(Writer, Text) :- follows(_, Text, Writer).
asked(Writer, Source) :- follows(_, Text, Writer), source(Writer, Text, Source).
asked([Exit], Text) :- follows(_, Text, Call), descends(Call, Text, Exit).

follows(Point, Text, Writer) :- asked(Point, Text), Text = [Buffer, _, _], last_writer(Point, Buffer, Writer).

comes_from(Point, Text, [From]) :-
  asked(Point, Text), Text = [Buffer, _, _], written_in(Point, Buffer, Block), !last_writer(Point, Buffer, _), !inst(Buffer, Block, _), constant.taken(From, Block).

# Nothing in the function has written the buffer, on some path.
untouched(Point, Text) :- asked(Point, Text), Text = [Buffer, _, _], !written_in(Point, Buffer, _), !constant.fixed_global(Buffer, _).
untouched(Point, Text) :- asked(Point, Text), Text = [Buffer, _, _], written_in(Point, Buffer, Block), !last_writer(Point, Buffer, _), begins(Buffer, Block).
untouched(Point, Text) :- follows(Point, Text, Call), descends(Call, Text, Exit), untouched([Exit], Text), untouched(Call, Text).
untouched(Point, Text) :- comes_from(Point, Text, Earlier), untouched(Earlier, Text).

Decl begins(Buffer, Block) descr [deferred(), mode("+", "+")].
begins(_, Block) :- entry_block(_, Block).
begins(Buffer, Block) :- inst(Buffer, Block, _).

Decl block_of(Point, Block) descr [deferred(), mode("+", "-")].
block_of([Block], Block).
block_of(Inst, Block) :- inst(Inst, Block, _).

Decl written_in(Point, Buffer, Block) descr [deferred(), mode("+", "+", "-")].
written_in(Point, Buffer, Block) :- block_of(Point, Block), block(Block, Function), changes([/buffer, Function, Buffer], _, _).

Decl last_writer(Point, Buffer, Writer) descr [deferred(), mode("+", "+", "-")].
last_writer([Block], Buffer, fn:list:get(Writers, fn:minus(fn:list:len(Writers), 1))) :- writers(Block, Buffer, Writers).
last_writer(Inst, Buffer, Writer) :- inst(Inst, Block, _), writers(Block, Buffer, Writers), sorted.last_before(Writers, Inst, Writer).

Decl descends(Call, Text, Exit) descr [deferred(), mode("+", "+", "-")].
descends(Call, [Object, _, _], Exit) :- sole_callee(Call, Function), modifies(Function, Object), !obscurely_writes(Call, Object), exit(Function, Exit).

exit(Function, Block) :- inst(_, Block, "ret"), constant.executable(Block), block(Block, Function).

Decl source(Call, Text, Source) descr [deferred(), mode("+", "+", "-")].
source(Call, [_, _, Unit], [Buffer, Offset, Unit]) :-
  string_call(Call, Operation, _), Operation != /length, Operation != /fill, call_arg(Call, 1, Pointer), buffer(Pointer, Buffer, Offset), !too_far(Buffer).

Decl too_far(Buffer) descr [deferred(), mode("+")].
too_far(Buffer) :- !watched(Buffer), !constant.fixed_global(Buffer, _).

# Lengths. On every path the string has between Least and Most characters. Some path gives it at least
# Longest, which is [Length, Writer].

Decl written(Point, Text, Least, Longest, Most)
  descr [fundep([Point, Text], [Least, Longest, Most]), merge([Least], "min"), merge([Longest], "max"), merge([Most], "max")].
written(Point, Text, Length, [Length, Global], Length) :- asked(Point, Text), Text = [Global, _, _], constant.fixed_global(Global, _), constant_length(Text, Length).
written(Point, Text, 0, [0, Global], fn:no_end()) :- asked(Point, Text), Text = [Global, _, _], constant.fixed_global(Global, _), !constant_length(Text, _).
written(Point, Text, Least, Longest, Most) :- comes_from(Point, Text, Earlier), written(Earlier, Text, Least, Longest, Most).
written(Point, Text, Least, Longest, Most) :- follows(Point, Text, Call), descends(Call, Text, Exit), written([Exit], Text, Least, Longest, Most).
written(Point, Text, Least, Longest, Most) :- follows(Point, Text, Call), descends(Call, Text, Exit), untouched([Exit], Text), written(Call, Text, Least, Longest, Most).
written(Point, Text, Least, [Least, Writer], Most) :- follows(Point, Text, Writer), effect(Writer, Text, [/sets, Least, Most]).
written(Point, Text, Least, Longest, Most) :- follows(Point, Text, Writer), effect(Writer, Text, /none), holds(Writer, Text, Least, Longest, Most).
written(Point, Text, fn:least(Least, At), fn:if(fn:lt(At, Length), [At, Writer], [Length, By]), fn:least(Most, At)) :-
  follows(Point, Text, Writer), effect(Writer, Text, [/ends, At]), holds(Writer, Text, Least, [Length, By], Most).
written(Point, Text, fn:least(Least, At), [fn:least(Length, At), By], fn:if(fn:lt(Most, At), Most, fn:no_end())) :-
  follows(Point, Text, Writer), effect(Writer, Text, [/spoils, At]), holds(Writer, Text, Least, [Length, By], Most).
written(Point, Text, fn:if(fn:eq(Least, At), fn:plus(At, 1), Least), fn:if(fn:eq(Length, At), [fn:plus(At, 1), Writer], [Length, By]), fn:if(fn:lt(Most, At), Most, fn:no_end())) :-
  follows(Point, Text, Writer), effect(Writer, Text, [/extends, At]), holds(Writer, Text, Least, [Length, By], Most).
written(Point, Text, fn:least(Least, Count), [fn:least(Length, Count), Writer], fn:if(fn:lt(Most, Count), Most, fn:no_end())) :-
  follows(Point, Text, Writer), effect(Writer, Text, [/copies, Source, Count]), holds(Writer, Source, Least, [Length, _], Most).
written(Point, Text, fn:plus(A, fn:least(B, Count)), [fn:plus(Old, fn:least(New, Count)), Writer], fn:least(fn:no_end(), fn:plus(C, fn:least(D, Count)))) :-
  follows(Point, Text, Writer), effect(Writer, Text, [/appends, Source, Count]), holds(Writer, Text, A, [Old, _], C), holds(Writer, Source, B, [New, _], D).

Decl holds(Point, Text, Least, Longest, Most)
  descr [fundep([Point, Text], [Least, Longest, Most]), merge([Least], "min"), merge([Longest], "max"), merge([Most], "max")].
holds(Point, Text, Least, Longest, Most) :- written(Point, Text, Least, Longest, Most).
holds(Point, Text, 0, [0, 0], fn:no_end()) :- untouched(Point, Text).

# What one instruction does to a text

effect(Writer, Text, fn:if(fn:known_effect(Writer, Text, Effect), Effect, [/sets, 0, fn:no_end()])) :- follows(_, Text, Writer), !descends(Writer, Text, _).

Decl known_effect(Writer, Text, Effect) descr [deferred(), mode("+", "+", "-")].
known_effect(Store, [Buffer, Start, Unit], fn:stored(Value, Bytes, Unit, fn:div(Offset, Unit))) :-
  inst(Store, _, "store"), memory.stores(Store, Value, Pointer, Bytes), Bytes != /unknown, buffer(Pointer, Buffer, At), Offset = fn:minus(At, Start),
  Offset >= 0, fn:mod(Offset, Unit) = 0.
known_effect(Store, [Buffer, Start, _], /none) :- inst(Store, _, "store"), memory.stores(Store, _, Pointer, Bytes), Bytes != /unknown, buffer(Pointer, Buffer, At), fn:plus(At, Bytes) <= Start.
known_effect(Call, [Buffer, Start, Unit], [/spoils, fn:div(fn:minus(At, Start), Unit)]) :- string_call(Call, _, _), call_arg(Call, 0, Pointer), buffer(Pointer, Buffer, At), At > Start.
known_effect(Call, Text, Effect) :-
  Text = [Buffer, Start, _], string_call(Call, Operation, Own), call_arg(Call, 0, Pointer), buffer(Pointer, Buffer, Start), string_effect(Operation, Call, Own, Text, Effect).

Decl stored(Value, Bytes, Unit, At, Effect) descr [deferred(), mode("+", "+", "+", "+", "-")].
stored(Value, Bytes, Unit, At, fn:if(
  fn:and(fn:constant.integer(Value, 0), fn:ge(Bytes, Unit)), [/ends, At],
  fn:and(fn:constant.integer(Value, _), fn:eq(Bytes, Unit)), [/extends, At],
  [/spoils, At])).

Decl string_effect(Operation, Call, Own, Text, Effect) descr [deferred(), mode("+", "+", "+", "+", "-")].
string_effect(/fill, Call, Own, [_, _, Unit], Effect) :-
  call_arg(Call, 1, Value), constant.integer(Value, Character), count(Call, Own, Unit, Count), Count > 0,
  Effect = fn:if(fn:eq(fn:bit:signed(Character, fn:mult(Own, 8)), 0), [/sets, 0, 0], fn:gt(Own, Unit), [/sets, 0, fn:minus(Own, 1)], [/sets, Count, fn:no_end()]).
string_effect(/copy, Call, Unit, Text, [/copies, Source, fn:no_end()]) :- Text = [_, _, Unit], source(Call, Text, Source).
string_effect(/copy_up_to, Call, Own, Text, [/copies, Source, Count]) :- Text = [_, _, Unit], source(Call, Text, Source), count(Call, Own, Unit, Count), Count > 0.
string_effect(/append, Call, Unit, Text, [/appends, Source, fn:no_end()]) :- Text = [_, _, Unit], source(Call, Text, Source), adds_up(Call, Text).
string_effect(/append_up_to, Call, Unit, Text, [/appends, Source, Count]) :- Text = [_, _, Unit], source(Call, Text, Source), count(Call, Unit, Unit, Count), adds_up(Call, Text).

Decl count(Call, Own, Unit, Count) descr [deferred(), mode("+", "+", "+", "-")].
count(Call, Own, Unit, fn:div(fn:mult(Number, Own), Unit)) :- call_arg(Call, 2, Length), constant.natural(Length, Number), Number < fn:no_end().

# In a loop, appending would never come to an end. A long run of it would take the square of its length.
Decl adds_up(Call, Text) descr [deferred(), mode("+", "+")].
adds_up(Call, [Buffer, _, _]) :-
  inst(Call, Block, _), !cfg.in_cycle(Block), block(Block, Function), changes([/buffer, Function, Buffer], /function, Writers),
  fn:list:rank(Writers, Call) < fn:most_appends().
adds_up(Call, [Buffer, _, _]) :- inst(Call, Block, _), !cfg.in_cycle(Block), block(Block, Function), !changes([/buffer, Function, Buffer], /function, _).

Decl most_appends(Calls) descr [constant(48)].

# Constants

Decl literal_text(Pointer, Text) descr [deferred(), mode("+", "-")].
literal_text(Pointer, Text) :- pointer.offset(Pointer, Global, Offset), text_at(Global, Offset, Text).

Decl text_at(Global, Offset, Text) descr [deferred(), mode("+", "+", "-")].
text_at(Global, Offset, Text) :-
  constant.fixed_global(Global, Content), string_value(Content, Bytes), End = fn:string:len(Bytes), Offset >= 0, Offset < End,
  Pieces = fn:string:split(fn:string:substring(Bytes, Offset, End), "\x00"), fn:list:len(Pieces) > 1, :list:at(Pieces, 0, Text).

constant_text(Text) :- asked(_, Text), Text = [Global, _, _], constant.fixed_global(Global, _).

constant_length([Global, Offset, 1], fn:string:len(Text)) :- constant_text([Global, Offset, 1]), text_at(Global, Offset, Text).
constant_length([Global, Offset, Unit], 0) :- constant_text([Global, Offset, Unit]), constant.fixed_global(Global, Zeros), constant(Zeros, "zeroinitializer").
constant_length([Global, 0, Unit], Length) :- constant_text([Global, 0, Unit]), wide_literal(Global, Unit, Length).

# Read as bytes, a wide string of small characters ends within its first.
constant_length([Global, 0, 1], fn:if(fn:target.endian(Module, "little"), 1, 0)) :-
  constant_text([Global, 0, 1]), wide_literal(Global, _, _), constant.fixed_global(Global, Content), operand(Content, 0, First), int_value(First, Character),
  Character > 0, Character < 256, module_of(Global, Module).

wide_literal(Global, Unit, Length) :-
  constant_text([Global, _, _]), constant.fixed_global(Global, Content), constant(Content, "aggregate"), value_type(Content, Type), type_kind(Type, "array"),
  operand(Content, Index, Zero), int_value(Zero, 0), memory.width(Zero, Unit), Unit != 1
  |> do fn:group_by(Global, Unit), let Length = fn:min(Index).
