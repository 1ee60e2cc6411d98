# Where objects begin and end.

Package extent!

# The root of a pointer is where its sum starts from. An array in a struct is a root too.

root(Base, Base) :- pointer.is_pointer(Base), sum(Base, fn:alone([/value, Base])).
root(Member, Member) :- member(Member, _, _).
root(Pointer, Root) :- root(Source, Root), same(Pointer, Source), pointer.is_pointer(Pointer).
root(Pointer, Root) :- root(Source, Root), adds(Pointer, _, Source, _, _), !inst(Pointer, _, "sub").

Decl beyond(Side, Pointer, Sum) descr [deferred(), mode("+", "+", "-")].
beyond(/end, Pointer, fn:with_new(Offset, [/end, Root])) :- from_root(Pointer, Root, Offset).
beyond(/start, Pointer, fn:with_new(fn:negated(Offset), [/start, Root])) :- from_root(Pointer, Root, Offset), !member(Root, _, _).

Decl from_root(Pointer, Root, Offset) descr [deferred(), mode("+", "-", "-")].
from_root(Pointer, Root, Offset) :- offset_in(fn:origin(Pointer), Root, Offset).

offset_in(Root, Root, [0, []]) :- root(Root, Root).
offset_in(Pointer, Root, Offset) :-
  root(Pointer, Root), Pointer != Root, sum(Pointer, Address), sum(Root, Start), plus(Address, Start, -1, Offset).

Decl member(Gep, Struct, Index)
  descr [doc("A getelementptr that yields an array in a struct. One of a single element may go on beyond its type, and so may the last field, unless some array holds such structs, or it is long and some variable has the struct's type."),
         example("extent.member(Gep, Struct, Index)")]
  bound [/value, /type, /number].
member(Gep, Struct, Index) :-
  layout.gep_field(Gep, Position, Struct, Index), !operand(Gep, fn:plus(Position, 1), _), type_field(Struct, Index, Array),
  type_kind(Array, "array"), type_length(Array, Length), Length > 1, ends_with_its_type(Struct, Index).

Decl ends_with_its_type(Struct, Index) descr [deferred(), mode("+", "+")].
ends_with_its_type(Struct, Index) :- type_field(Struct, fn:plus(Index, 2), _).
ends_with_its_type(Struct, Index) :- type_field(Struct, fn:plus(Index, 1), Next), !may_be_padding(Next).
ends_with_its_type(Struct, _) :- is_element(Struct).
ends_with_its_type(Struct, Index) :- has_variable(Struct), type_field(Struct, Index, Array), type_length(Array, Length), Length >= fn:long_tail().

Decl long_tail(Elements) descr [constant(16)].

is_element(Type) :- type_element(Array, Type), type_length(Array, Length), Length > 1.

has_variable(Type) :- inst(Alloca, _, "alloca"), type_operand(Alloca, Type).
has_variable(Type) :- global(Global, "variable", _), global_type(Global, Type).

# Clang writes the padding at the end of a struct as an array of bytes.
Decl may_be_padding(Type) descr [deferred(), mode("+")].
may_be_padding(Array) :- type_length(Array, Length), Length < 8, type_element(Array, Byte), type_bits(Byte, 8).

# Sizes, as sums

size(Member, [Bytes, []]) :- member(Member, Struct, Index), type_field(Struct, Index, Array), layout.size(Array, Bytes), small_constant(Bytes).
size(Object, [Bytes, []]) :- pointer.written_size(Object, Bytes), !call_target(Object, _), Bytes > 0, small_constant(Bytes).
size(Alloca, Size) :-
  inst(Alloca, _, "alloca"), !pointer.written_size(Alloca, _), ssa.input(Alloca, 0, Count), type_operand(Alloca, Type), layout.size(Type, Each),
  sum(Count, Sum), plus([0, []], Sum, Each, Size).
size(Call, Size) :-
  library.allocation_size(Function, Factors), !function(Function, _), callees(Call, [Function]), pointer.is_pointer(Call), product(Call, Factors, Size).
size(Call, Size) :- wraps(Function, Inner), size(Inner, Own), callees(Call, [Function]), seen_from(Own, [/call, Call], Size).

Decl product(Call, Factors, Sum) descr [deferred(), mode("+", "+", "-")].
product(Call, [Index], Sum) :- call_arg(Call, Index, Argument), sum_of(Argument, Sum).
product(Call, [One, Other], Sum) :-
  :list:member([Fixed, Free], [[One, Other], [Other, One]]), call_arg(Call, Fixed, Constant), constant.integer(Constant, Factor),
  call_arg(Call, Free, Argument), sum_of(Argument, Count), plus([0, []], Count, Factor, Sum).

# A function whose result is null, or else that of one call.
wraps(Function, Call) :- results(Function, [Result]), Result = fn:alone([/value, Call]), call_target(Call, _), !linkage.replaceable(Function).

results(Function, Sums) :-
  inst(Return, Block, "ret"), ssa.input(Return, 0, Pointer), pointer.is_pointer(Pointer), !constant(Pointer, "null"), sum(Pointer, Sum), block(Block, Function)
  |> do fn:group_by(Function), let Sums = fn:collect_distinct(Sum).

# The place of a pointer that has come through memory or out of a call, if it can have only one.

sole_target(Pointer, Object, Offset) :-
  pointer.base(Pointer, Pointer), !pointer.object(Pointer, _), alloc.points_only_to(Pointer, Object, Offset), Offset != /unknown .

# How far a root lies beyond a side of its object.

measured(/start, Object, Object, [0, []]) :- size(Object, _), !may_have_header(Object).
measured(/end, Object, Object, Sum) :- size(Object, Size), plus([0, []], Size, -1, Sum).
measured(/start, Pointer, Object, [fn:minus(0, Offset), []]) :- placed(Pointer, Object, Offset, _).
measured(/end, Pointer, Object, [fn:minus(Offset, Bytes), []]) :- placed(Pointer, Object, Offset, Bytes).

# An allocator that is only known by its attribute may put a header before its result.
may_have_header(Call) :- size(Call, _), callee(Call, Function), !library.described(Function), !function(Function, _).

placed(Pointer, Object, Offset, Bytes) :- sole_target(Pointer, Object, Offset), !size(Pointer, _), !param(Pointer, _, _), size(Object, [Bytes, []]).

Decl called(Object, Name)
  descr [doc("What a message calls the Object of a row of extent.overrun or extent.unchecked."),
         example("extent.overrun(_, _, _, Object, _, _), extent.called(Object, Name)"),
         deferred(), mode("+", "-")]
  bound [/value, /string].
called(Member, "an array in a struct") :- member(Member, _, _).
called(Call, "the allocation") :- call_target(Call, _).
called(Global, fn:if(fn:string:starts_with(Name, ".str"), "a string literal", fn:string:concat("'", Name, "'"))) :- names.symbol(Global, Name).
called(Local, fn:if(fn:string:starts_with(Name, "%"), "the stack memory", fn:string:concat("'", Name, "'"))) :-
  pointer.object(Local, /stack), names.local(Local, Name).
