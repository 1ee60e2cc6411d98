# How data moves through instructions. These are the nodes of the graph:
#
#     [/source, Source] and [/sink, Inst]
#     [/value, Value, Path]                 a value has data at a path when it is made
#     [/held, Base, Path, Trail, Since]     it stays there after a point; see memory.mg
#     [/operand, Point, Value, Path]        it is there when the value is used
#     [/write, Base, Path, Trail, Inst]     an instruction puts it in memory; see aliases.mg
#     [/entry, ...], [/exit, ...], [/shared, ...]   see calls.mg
#
# Values are those of pack ssa, so unoptimised locals are no memory. A struct or a vector in a
# register has parts as memory does, and its paths start with the span of one.

Package flow!

Decl leads(Flow, Node, Next) descr [deferred(), mode("+", "+", "-")].

# Sources and sinks

leads(Flow, [/source, Source], [/value, Value, [/deep]]) :- source(Flow, Source), ssa.value(Source, Value), !global(Value, "variable", _).
leads(Flow, [/source, Inst], Next) :- source_memory(Flow, Inst, Operand), ssa.value(Operand, Pointer), receives(Inst, Pointer, Next).

leads(_, [/value, Value, [/deep]], [/value, Value, []]) :- !composite(Value).
leads(_, [/value, Value, [/deep]], [/value, Value, [fn:onward(), /deep]]) :- has_parts(Value).

leads(Flow, [/operand, Inst, Value, Path], [/sink, Inst]) :- watched(Flow, Inst, Value, /value), is_in(Value, Path).
leads(Flow, [/operand, Inst, Pointer, Path], [/sink, Inst]) :- watched(Flow, Inst, Pointer, /memory), is_behind(Inst, Pointer, Path).

watched(Flow, Inst, Value, /value) :- sink(Flow, Inst, Operand), ssa.value(Operand, Value).
watched(Flow, Call, Pointer, /memory) :- watched(Flow, Call, Pointer, /value), call_target(Call, _), pointer.is_pointer(Pointer).
watched(Flow, Call, Whole, /memory) :- watched(Flow, Call, Whole, /value), call_target(Call, _), composite(Whole).
watched(Flow, Inst, Pointer, /memory) :- sink_memory(Flow, Inst, Operand), ssa.value(Operand, Pointer).

Decl is_in(Value, Path) descr [deferred(), mode("+", "+")].
is_in(_, []).
is_in(Whole, Path) :- composite(Whole), :match_cons(Path, _, Rest), itself(Rest).

# From a value to its uses

leads(Flow, [/value, Value, Path], [/operand, Point, Value, Path]) :- in_register(Value, Path), !guarded(Flow, Value), used(Value, Point).
leads(Flow, [/value, Value, Path], [/held, Value, Path, [], Since]) :- in_register(Value, Path), guarded(Flow, Value), made(Value, Since).
leads(_, [/value, Pointer, Path], Held) :-
  Path != [], Path != [/deep], !composite(Pointer), made(Pointer, Since), located(Pointer, Base, Offsets), moved(Path, Offsets, Moved),
  held(Base, Moved, [], Since, Held).

Decl in_register(Value, Path) descr [deferred(), mode("+", "+")].
in_register(Value, []) :- !composite(Value).
in_register(Value, Path) :- composite(Value), Path != [/deep].

# A phi uses its input at the end of the block that it comes from.
Decl used(Value, Point) descr [deferred(), mode("+", "-"), mode("-", "-")].
used(Value, Inst) :- ssa.uses(Inst, _, Value), inst(Inst, Block, Opcode), Opcode != "phi", constant.executable(Block).
used(Value, [/end, From]) :- arrives(Value, From, _, _).
used(Value, Inst) :- also_used(Value, Inst).

also_used(Value, Inst) :- watched(_, Inst, Value, _), runs(Inst).
also_used(Value, Inst) :- step(_, Inst, Operand, _), ssa.value(Operand, Value), runs(Inst).

arrives(Value, From, Block, Phi) :- ssa.incoming(Phi, From, Value), ssa.phi(Phi, Block), constant.taken(From, Block).

Decl composite(Value) descr [deferred(), mode("+")].
composite(Value) :- value_type(Value, Type), composite_type(Type).
composite(Value) :- packed(Value).
composite([Variable, _]) :- ssa.variable_type(Variable, Type), composite_type(Type).

composite_type(Type) :- :list:member(Kind, ["struct", "array", "vector"]), type_kind(Type, Kind).

Decl has_parts(Value) descr [deferred(), mode("+")].
has_parts(Value) :- value_type(Value, Type), parted_type(Type).
has_parts(Value) :- packed(Value).

parted_type(Type) :- composite_type(Type).
parted_type(Type) :- type_kind(Type, "pointer").

# Choices and arithmetic. A comparison hands nothing on, since the branch that it may have been before optimisation does not.

leads(Flow, [/operand, [/end, From], Value, Path], Next) :-
  arrives(Value, From, Block, Phi), !clearing([[From, Block], Value], Flow, _), copied(Value, Path, Phi, Next).
leads(_, [/operand, Inst, Value, Path], Next) :-
  inst(Inst, _, Opcode), copies_operand(Opcode, Index), ssa.input(Inst, Index, Value), copied(Value, Path, Inst, Next).
leads(_, [/operand, Inst, Value, Path], Next) :- is_in(Value, Path), inst(Inst, _, Opcode), computes(Opcode), !repacks(Inst, _), filled(Inst, Next).

# A pointer with the base of its input shares that one's memory already.
Decl copied(From, Path, To, Next) descr [deferred(), mode("+", "+", "+", "-")].
copied(_, [], To, Next) :- filled(To, Next).
copied(From, Path, To, [/value, To, Path]) :- Path != [], composite(From), composite(To).
copied(From, Path, To, Next) :- composite(From), !composite(To), fetched(Path, To, Next).
copied(From, Path, To, [/value, To, Stowed]) :- Path != [], !composite(From), composite(To), stowed(From, Path, Stowed).
copied(From, Path, To, [/value, To, Kept]) :- Path != [], !composite(From), !composite(To), !derived(To, _, _), carried(From, Path, To, Kept).

Decl filled(Value, Next) descr [deferred(), mode("+", "-")].
filled(Value, [/value, Value, fn:if(fn:composite(Value), [fn:onward()], [])]).

copies_operand("select", Index) :- :range(1, 3, Index).
copies_operand(Opcode, 0) :- :list:member(Opcode, ["freeze", "bitcast", "addrspacecast", "ptrtoint", "inttoptr"]).

computes(Opcode) :-
  :list:member(Opcode, [
    "add", "sub", "mul", "udiv", "sdiv", "urem", "srem", "shl", "lshr", "ashr", "and", "or", "xor", "fneg", "fadd", "fsub", "fmul", "fdiv", "frem",
    "trunc", "zext", "sext", "fptrunc", "fpext", "fptoui", "fptosi", "uitofp", "sitofp", "getelementptr"]).

# A pointer that walks in a loop may be any number of steps on.
Decl carried(From, Path, To, Kept) descr [deferred(), mode("+", "+", "+", "-")].
carried(From, Path, To, Kept) :- derived(From, To, Offsets), !derived(To, _, _), repeated(Offsets, Walked), seen_from(Path, Walked, Kept).
carried(From, Path, To, Path) :- !derived(From, To, _).

# Parts of structs and vectors

leads(_, [/operand, Inst, Whole, Path], Next) :-
  inst(Inst, _, Opcode), :list:member(Opcode, ["extractvalue", "extractelement"]), ssa.input(Inst, 0, Whole), part_offsets(Inst, Offsets),
  seen_from(Path, Offsets, Seen), fetched(Seen, Inst, Next).
leads(_, [/operand, Inst, Whole, Path], [/value, Inst, Path]) :- inserts(Inst), ssa.input(Inst, 0, Whole), !replaces_part(Inst, Path).
leads(_, [/operand, Inst, Part, Path], [/value, Inst, Moved]) :-
  inserts(Inst), ssa.input(Inst, 1, Part), stowed(Part, Path, Inner), part_offsets(Inst, Offsets), moved(Inner, Offsets, Moved).
leads(_, [/operand, Inst, _, Path], [/value, Inst, fn:list:cons(fn:onward(), Rest)]) :- inst(Inst, _, "shufflevector"), :match_cons(Path, _, Rest).

Decl inserts(Inst) descr [deferred(), mode("+")].
inserts(Inst) :- inst(Inst, _, Opcode), :list:member(Opcode, ["insertvalue", "insertelement"]).

Decl part_offsets(Inst, Offsets) descr [deferred(), mode("+", "-")].
part_offsets(Inst, fn:if(fn:layout.selected_offset(Inst, Bytes), [Bytes, Bytes, 0], fn:strided:multiples(1, 0, fn:endless()))).

Decl replaces_part(Inst, Path) descr [deferred(), mode("+", "+")].
replaces_part(Inst, Path) :-
  layout.selected_offset(Inst, Offset), operand(Inst, 1, Part), width(Part, Size), :match_cons(Path, Span, _), covers(Offset, Size, Span).

# Loads and stores

leads(_, [/operand, Load, Pointer, Path], Next) :- memory.loads(Load, Address, _), ssa.value(Address, Pointer), fetched(Path, Load, Next).
leads(_, [/operand, Store, Value, Path], [/write, Base, Placed, [/back], Store]) :-
  memory.stores(Store, Stored, Address, _), ssa.value(Stored, Value), walked(Store, Value, Path, Walked), stowed(Value, Walked, Inner),
  placed(Address, Inner, Base, Placed).

# What a value gets that is read from the start of a path.
Decl fetched(Path, Value, Next) descr [deferred(), mode("+", "+", "-")].
fetched(Path, Value, [/value, Value, Behind]) :-
  !composite(Value), :match_cons(Path, Span, Rest), width(Value, Size), overlaps(Span, 0, Size), fits(Span, Rest, Value), unfolded(Rest, Behind).
fetched(Path, Whole, [/value, Whole, fn:list:cons(Part, Rest)]) :-
  composite(Whole), :match_cons(Path, Span, Rest), width(Whole, Size), clipped(Span, 0, Size, Part).

# Where the end of a string is not known, only what is read as characters is taken to be in it.
Decl fits(Span, Rest, Value) descr [deferred(), mode("+", "+", "+")].
fits([_, _, _, /bytes], Rest, _) :- itself(Rest).
fits([_, _, _, /text], [], Value) :- width(Value, 1).
fits([[0, 0, 0], _, _, /text], [], Value) :- !pointer.is_pointer(Value).
fits(_, Rest, Value) :- !itself(Rest), may_hold_address(Value).

Decl may_hold_address(Value) descr [deferred(), mode("+")].
may_hold_address(Value) :- value_type(Value, Type), address_type(Type).

address_type(Type) :- type_kind(Type, "pointer").
address_type(Type) :- data_layout_pointer(_, 0, Bits, _, _, _), type_bits(Type, Bits), type_kind(Type, "integer").

# The path to the data of a value, from where the value is put.
Decl stowed(Value, Path, Stowed) descr [deferred(), mode("+", "+", "-")].
stowed(Whole, Path, fn:list:cons(Part, Rest)) :- composite(Whole), :match_cons(Path, Span, Rest), width(Whole, Size), clipped(Span, 0, Size, Part).
stowed(Value, Path, fn:list:cons([[0, 0, 0], Size, Lead, /bytes], Path)) :-
  !composite(Value), width(Value, Size), Lead = fn:if(fn:eq(Size, 1), fn:far(), 0).

Decl walked(Store, Value, Path, Walked) descr [deferred(), mode("+", "+", "+", "-")].
walked(Store, Value, Path, Walked) :- advances_cursor(Store), Path != [], located(Value, _, Offsets), repeated(Offsets, Steps), seen_from(Path, Steps, Walked).
walked(Store, _, [], []) :- advances_cursor(Store).
walked(Store, _, Path, Path) :- !advances_cursor(Store).

# A store such as that of reader->next++, which leaves its slot pointing into the same object.
advances_cursor(Store) :-
  derived(Value, Load, _), operand(Store, 0, Value), inst(Store, _, "store"), inst(Load, _, "load"), operand(Load, 0, From), operand(Store, 1, To),
  same_address(From, To).

Decl same_address(Pointer, Other) descr [deferred(), mode("+", "+")].
same_address(Pointer, Other) :- located(Pointer, Base, Offsets), located(Other, Base, Offsets).

Decl width(Value, Size) descr [deferred(), mode("+", "-")].
width(Value, fn:if(fn:eq(Size, /unknown), fn:far(), fn:least(Size, fn:far()))) :- memory.width(Value, Size).
