# From each handle argument back to where its first byte came from.
#
# A path ends at a source, or at /caller, /computed or /memory. Null and undefined handles end it
# with nothing, since a call with one has no meaning to keep. All calls of a helper are merged.

Package handles!

# A node is a byte: of a value, or of the memory behind a base just before or after an instruction, or at the start of a block.
Decl node(Node)
  descr [union([/value, /value, /number], [/before, /value, /number, /inst], [/after, /value, /number, /inst], [/entering, /value, /number, /block])].

Decl comes_from(Node, Earlier) bound [/node, fn:Union(/node, /global, /name)].

asked(Node) :- argument(_, _, _, Node).
asked(Node) :- meets_untraced_memory(), hides(_, Node).
asked(Earlier) :- comes_from(_, Earlier), :match_cons(Earlier, _, _).

meets_untraced_memory() :- comes_from(_, /memory).

# Recursion can move an offset without end.
near(Node) :- asked(Node), in_reach(Node).

comes_from(Node, /memory) :- asked(Node), !in_reach(Node).

Decl in_reach(Node) descr [deferred(), mode("+")] bound [/node].
in_reach(Node) :- :list:at(Node, 2, Offset), between(0, Offset, 65536).
in_reach(Node) :- :list:at(Node, 1, Slot), layout.alloca_size(Slot, Size), :list:at(Node, 2, Offset), between(0, Offset, Size).

byte_of(Node, Value, Offset) :- near(Node), Node = [/value, Value, Offset].

byte_at(Node, When, Base, Offset, Point) :- near(Node), Node = [When, Base, Offset, Point].

# Values.

comes_from(Node, [/value, Earlier, Offset]) :- byte_of(Node, Value, Offset), same(Value, Earlier).
comes_from(Node, [/before, Base, fn:wrap:plus(Start, Offset), Load]) :-
  byte_of(Node, Load, Offset), inst(Load, _, "load"), operand(Load, 0, Pointer), place(Pointer, Base, Start).
comes_from(Node, [/value, Whole, fn:plus(Start, Offset)]) :- byte_of(Node, Part, Offset), extracts(Part, Whole, Start).
comes_from(Node, [/value, Part, fn:minus(Offset, Start)]) :-
  byte_of(Node, Whole, Offset), inserts(Whole, Part, Start, End), Start <= Offset, Offset < End.
comes_from(Node, [/value, Old, Offset]) :-
  byte_of(Node, Whole, Offset), inserts(Whole, _, Start, End), !between(Start, Offset, End), operand(Whole, 0, Old).
comes_from(Node, /caller) :- byte_of(Node, Param, _), param(Param, Function, _), open_to_others(Function).
comes_from(Node, /computed) :- byte_of(Node, Value, _), !followed(Value).

Decl between(Start, Offset, End) descr [deferred(), mode("+", "+", "+")] bound [/number, /number, /number].
between(Start, Offset, End) :- Start <= Offset, Offset < End.

same(Choice, Option) :- ssa.option(Choice, Option).
same(Cast, Operand) :-
  :list:member(Opcode, ["bitcast", "addrspacecast", "ptrtoint", "inttoptr", "zext", "trunc", "freeze"]),
  inst(Cast, _, Opcode), operand(Cast, 0, Operand).
same(Param, Argument) :- passes(_, Argument, Param).
same(Call, Return) :- direct(Call, Function), helper(Function), first_exit(Function, Return).
same(First, Result) :- first_exit(Function, First), exit(Function, Return), operand(Return, 0, Result).

# The first return of a function stands for its result.
first_exit(Function, First) :- exit(Function, Return) |> do fn:group_by(Function), let First = fn:min(Return).

Decl followed(Value) descr [deferred(), mode("+")] bound [/any].
followed(Value) :- same(Value, _).
followed(Value) :- inst(Value, _, "load").
followed(Value) :- extracts(Value, _, _).
followed(Value) :- inserts(Value, _, _, _).
followed(Value) :- param(Value, _, _).
followed(Value) :- constant(Value, Kind), :list:member(Kind, ["null", "zeroinitializer", "undef", "poison"]).
followed(Value) :- int_value(Value, 0).

open_to_others(Function) :- function(Function, _), !internal(Function).
open_to_others(Function) :-
  calls.denotes(Value, Function), operand(User, Index, Value), Index >= 0, !calls.denotes(User, Function).
open_to_others(Function) :- calls.denotes(Value, Function), initializer(_, Value).
open_to_others(Function) :- function(Function, _), !direct(_, Function).

extracts(Part, Whole, Start) :-
  :list:member(Opcode, ["extractvalue", "extractelement"]), inst(Part, _, Opcode), layout.selected_offset(Part, Start), operand(Part, 0, Whole).

inserts(Whole, Part, Start, fn:plus(Start, Size)) :-
  :list:member(Opcode, ["insertvalue", "insertelement"]), inst(Whole, _, Opcode), layout.selected_offset(Whole, Start),
  operand(Whole, 1, Part), memory.width(Part, Size), Size != /unknown .

# Memory.

comes_from(Node, Global) :- byte_at(Node, /before, Global, 0, _), source(_, Global).
comes_from(Node, /computed) :- byte_at(Node, /before, Global, Offset, _), source(_, Global), Offset != 0.
comes_from(Node, [/before, Base, fn:wrap:plus(Start, Offset), Inst]) :-
  byte_at(Node, /before, Choice, Offset, Inst), ssa.option(Choice, Pointer), place(Pointer, Base, Start).
comes_from(Node, /memory) :- byte_at(Node, /before, Base, _, _), !source(_, Base), !traced(Base), !read_as_options(Base).

traced(Base) :- local(Base), !exposed_at(Base, _).

Decl read_as_options(Base) descr [deferred(), mode("+")] bound [/any].
read_as_options(Base) :- ssa.option(Base, _).
read_as_options(Base) :- constant(Base, "null").

comes_from(Node, Earlier) :-
  byte_at(Node, /before, Base, Offset, Inst), local(Base), inst(Inst, Block, _), back_from(Base, Offset, Block, Inst, Earlier).
comes_from(Node, [/before, Base, fn:wrap:plus(Start, Offset), Call]) :-
  byte_at(Node, /entering, Param, Offset, Entry), entry_block(_, Entry), passes(Call, Pointer, Param),
  place(Pointer, Base, Start).
comes_from(Node, /caller) :-
  byte_at(Node, /entering, Param, _, Entry), entry_block(Function, Entry), param(Param, Function, _), open_to_others(Function).

# What a write leaves in a byte that lies Inner bytes after its pointer.
lands(Node, Inst, Inner, Content) :-
  byte_at(Node, /after, Base, Offset, Inst), effect(Inst, Base, Start, Size, Content),
  Inner = fn:wrap:minus(Offset, Start), Inner >= 0, !ends_before(Size, Inner).

effect(Inst, Base, Start, Size, Content) :- write(Inst, Pointer, Size, Content), place(Pointer, Base, Start).

Decl ends_before(Size, Inner) descr [deferred(), mode("+", "+")].
ends_before(Size, Inner) :- Size != /unknown, Size <= Inner.

comes_from(Node, [/value, Value, Inner]) :- lands(Node, _, Inner, [/value, Value]).
comes_from(Node, [/before, Base, fn:wrap:plus(Start, Inner), Inst]) :- lands(Node, Inst, Inner, [/copy, Source]), place(Source, Base, Start).
comes_from(Node, [/before, Param, Inner, Return]) :- lands(Node, _, Inner, [/callee, Param]), param(Param, Function, _), exit(Function, Return).
comes_from(Node, Origin) :- reason(Origin, _), lands(Node, _, _, [Origin]).
comes_from(Node, [/before, Base, Offset, Inst]) :- byte_at(Node, /after, Base, Offset, Inst), !replaces(Inst, Base, Offset).

# A helper that does not write the byte leads back to the call by itself.
Decl replaces(Inst, Base, Offset) descr [deferred(), mode("+", "+", "+")] bound [/any, /any, /number].
replaces(Inst, Base, Offset) :- effect(Inst, Base, Start, Size, _), Size != /unknown, Inner = fn:wrap:minus(Offset, Start), Inner >= 0, Inner < Size.
replaces(Call, Base, Offset) :- effect(Call, Base, Start, _, [/callee, _]), Start <= Offset.

# A write into memory that is not traced.
hides(Inst, [/value, Value, 0]) :- untraced_write(Inst, [/value, Value]).
hides(Inst, [/before, Base, Start, Inst]) :- untraced_write(Inst, [/copy, Source]), place(Source, Base, Start).
hides(Call, [/before, Param, 0, Return]) :- untraced_write(Call, [/callee, Param]), param(Param, Function, _), exit(Function, Return).

untraced_write(Inst, Content) :- effect(Inst, Base, _, _, Content), !source(_, Base), !plainly_read(Base).

plainly_read(Base) :- traced(Base), !indexed(Base).

indexed(Base) :- blends(Base, Pointer), pointer.displaced(Pointer, _).
