# What a load reads from a global that never changes.

Package constant!

Decl fixed_global(Global, Content)
  descr [doc("A constant global and its content, which neither the linker nor the loader can replace."),
         example("constant.fixed_global(Global, Content), string_value(Content, Text)")]
  bound [/global, /value].
fixed_global(Global, Content) :- flag(Global, "constant"), starts_as(Global, Content).

starts_as(Global, Content) :-
  global(Global, "variable", _), initializer(Global, Content), !flag(Global, "externally_initialized"),
  !linkage.replaceable(Global), !property(Global, "linkage", "appending").

# A variable is as good as a constant if all its uses are in sight, and its address is only ever loaded from.

Decl all_uses_seen(Global) descr [deferred(), mode("+")].
all_uses_seen(Global) :- linkage.internal(Global).
all_uses_seen(Global) :- irdl.flag("whole-program"), function(_, "main"), !library_variable(Global).

# A program may define these for the C library to write.
library_variable(Global) :- global(Global, "variable", Name), :string:matches(Name, "^(_|(environ|errno|opt(arg|ind|err|opt|reset))$)").

static_address(Global, Global) :- starts_as(Global, _), all_uses_seen(Global), !flag(Global, "constant"), !linkage.section(Global, _).
static_address(Inner, Global) :-
  static_address(Outer, Global), operand(Inner, 0, Outer), opcode(Inner, Opcode), :list:member(Opcode, ["getelementptr", "bitcast"]).

may_change(Global) :- static_address(Address, Global), operand(User, _, Address), !static_address(User, Global), !plain_load(User).
may_change(Global) :- static_address(Address, Global), initializer(_, Address).

Decl plain_load(Inst) descr [deferred(), mode("+")].
plain_load(Load) :- inst(Load, _, "load"), !flag(Load, "volatile").

# A pointer to a byte of such a global's content.
points_at(Global, Content, 0) :- fixed_global(Global, Content).
points_at(Global, Content, 0) :- static_address(Global, Global), !may_change(Global), starts_as(Global, Content).
points_at(Copy, Content, Offset) :- points_at(Pointer, Content, Offset), ssa.copy(Copy, Pointer).
points_at(Cast, Content, Offset) :- points_at(Pointer, Content, Offset), operand(Cast, 0, Pointer), opcode(Cast, "bitcast").
points_at(Gep, Content, fn:wrap:plus(Offset, Step)) :- points_at(Base, Content, Offset), operand(Gep, 0, Base), layout.gep_offset(Gep, Step).

# The constants, one within the other, in which a load starts.
reads(Load, Content, Offset) :- points_at(Pointer, Content, Offset), operand(Load, 0, Pointer), plain_load(Load).
reads(Load, Part, fn:minus(Offset, Start)) :-
  reads(Load, Aggregate, Offset), constant(Aggregate, "aggregate"), value_type(Aggregate, Type),
  layout.index_at(Type, Offset, Index), layout.part(Type, Index, _, Start), operand(Aggregate, Index, Part).

hands_on(Load, Part) :- reads(Load, Part, 0), !retyped(Load, Part).

# Zeros and strings have no parts. rustc writes its numbers as strings too.

literal(Load, 0) :- reads_within(Load, Zeros, _, _), constant(Zeros, "zeroinitializer").
literal(Load, Number) :- assembled(Load, Exact), width(Load, Bits), wrapped(Exact, Bits, Number).

reads_within(Load, Part, Offset, Bytes) :-
  reads(Load, Part, Offset), width(Load, Bits), fn:mod(Bits, 8) = 0, Bytes = fn:div(Bits, 8),
  value_type(Part, Type), layout.store_size(Type, Size), Offset >= 0, Offset <= fn:minus(Size, Bytes).

assembled(Load, Number) :-
  reads_within(Load, String, Offset, Bytes), string_value(String, Text), module_of(Load, Module), target.endian(Module, Order), :range(0, Bytes, Index),
  Place = fn:if(fn:eq(Order, "little"), Index, fn:minus(Bytes, Index, 1)),
  Term = fn:wrap:mult(fn:string:byte(Text, fn:plus(Offset, Index)), fn:shift:left(1, fn:mult(Place, 8)))
  |> do fn:group_by(Load), let Number = fn:sum(Term).
