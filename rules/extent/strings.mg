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

# The walk. A point is an instruction, just before it runs, or [Block] for the end of a block.

asked(Point, Text) :- reads_text(Point, _, _, Text).
asked(Earlier, Text) :- comes_from(_, Text, Earlier).
asked(Writer, Text) :- follows(_, Text, Writer).
asked(Writer, Source) :- follows(_, Text, Writer), source(Writer, Text, Source).
asked([Exit], Text) :- follows(_, Text, Call), descends(Call, Text, Exit).

follows(Point, Text, Writer) :- asked(Point, Text), Text = [Buffer, _, _], last_writer(Point, Buffer, Writer).

comes_from(Point, Text, [From]) :-
  asked(Point, Text), Text = [Buffer, _, _], written_in(Point, Buffer, Block), !last_writer(Point, Buffer, _), !inst(Buffer, Block, _),
  constant.taken(From, Block).

# Nothing in the function has written the buffer, on some path.
untouched(Point, Text) :- asked(Point, Text), Text = [Buffer, _, _], !written_in(Point, Buffer, _), !constant.fixed_global(Buffer, _).
untouched(Point, Text) :-
  asked(Point, Text), Text = [Buffer, _, _], written_in(Point, Buffer, Block), !last_writer(Point, Buffer, _), begins(Buffer, Block).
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
descends(Call, [Object, _, _], Exit) :-
  sole_callee(Call, Function), modifies(Function, Object), !obscurely_writes(Call, Object), exit(Function, Exit).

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
written(Point, Text, Length, [Length, Global], Length) :-
  asked(Point, Text), Text = [Global, _, _], constant.fixed_global(Global, _), constant_length(Text, Length).
written(Point, Text, 0, [0, Global], fn:no_end()) :-
  asked(Point, Text), Text = [Global, _, _], constant.fixed_global(Global, _), !constant_length(Text, _).
written(Point, Text, Least, Longest, Most) :- comes_from(Point, Text, Earlier), written(Earlier, Text, Least, Longest, Most).
written(Point, Text, Least, Longest, Most) :- follows(Point, Text, Call), descends(Call, Text, Exit), written([Exit], Text, Least, Longest, Most).
written(Point, Text, Least, Longest, Most) :-
  follows(Point, Text, Call), descends(Call, Text, Exit), untouched([Exit], Text), written(Call, Text, Least, Longest, Most).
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
written(Point, Text, fn:joined(Least, LeastAdded, Count), [fn:joined(Length, Added, Count), Writer], fn:joined(Most, MostAdded, Count)) :-
  follows(Point, Text, Writer), effect(Writer, Text, [/appends, Source, Count]),
  holds(Writer, Text, Least, [Length, _], Most), holds(Writer, Source, LeastAdded, [Added, _], MostAdded).

Decl joined(Length, Added, Count, Total) descr [deferred(), mode("+", "+", "+", "-")].
joined(Length, Added, Count, fn:least(fn:no_end(), fn:plus(Length, fn:least(Added, Count)))).

Decl holds(Point, Text, Least, Longest, Most)
  descr [fundep([Point, Text], [Least, Longest, Most]), merge([Least], "min"), merge([Longest], "max"), merge([Most], "max")].
holds(Point, Text, Least, Longest, Most) :- written(Point, Text, Least, Longest, Most).
holds(Point, Text, 0, [0, 0], fn:no_end()) :- untouched(Point, Text).
