# Integers and pointers as sums.
#
# A sum is [Constant, Terms], with a sorted list of at most four terms [Unknown, Factor]. An unknown is
#
#     [/value, Value]                      a value that is no sum of others
#     [/lap, Loop]                         how often a loop has gone round
#     [[/length, Unit, Point], Pointer]    the characters of Unit bytes in a string, just before an instruction
#     [/end, Root], [/start, Root]         how far a pointer lies beyond that side of its object; negative within it
#
# So in `for (i = n; …; i--)`, &a[i] is a + 4 n - 4 lap. Sums are taken not to wrap, so narrow arithmetic makes none.

Package extent!

Decl plus(Sum, Other, Factor, Result) descr [deferred(), mode("+", "+", "+", "-")].
plus([A, Terms], [B, Others], Factor, [Constant, Result]) :-
  small_factor(Factor), Constant = fn:plus(A, fn:mult(B, Factor)), small_constant(Constant), with_terms(Terms, Others, Factor, Result),
  fn:list:len(Result) <= 4.

Decl with_terms(Terms, Others, Factor, Result) descr [deferred(), mode("+", "+", "+", "-")].
with_terms(Terms, [], _, Terms).
with_terms(Terms, [A], Factor, fn:with_term(Terms, A, Factor)).
with_terms(Terms, [A, B], Factor, fn:with_term(fn:with_term(Terms, A, Factor), B, Factor)).
with_terms(Terms, [A, B, C], Factor, fn:with_term(fn:with_term(fn:with_term(Terms, A, Factor), B, Factor), C, Factor)).

Decl with_term(Terms, Term, Times, Result) descr [deferred(), mode("+", "+", "+", "-")].
with_term(Terms, [Unknown, Factor], Times, Result) :-
  Old = fn:if(fn:has_term(Terms, Unknown, Known), Known, 0), New = fn:plus(Old, fn:mult(Factor, Times)), small_factor(New),
  Result = fn:set:union(fn:set:difference(Terms, [[Unknown, Old]]), fn:if(fn:eq(New, 0), [], [[Unknown, New]])).

Decl with_new(Sum, Unknown, Result) descr [deferred(), mode("+", "+", "-")].
with_new([Constant, Terms], Unknown, [Constant, fn:set:union(Terms, [[Unknown, 1]])]) :- fn:list:len(Terms) < 4.

Decl negated(Sum, Result) descr [deferred(), mode("+", "-")].
negated([Constant, Terms], [fn:minus(0, Constant), fn:opposites(Terms)]).

Decl opposites(Terms, Result) descr [deferred(), mode("+", "-")].
opposites([], []).
opposites([A], [fn:opposite(A)]).
opposites([A, B], [fn:opposite(A), fn:opposite(B)]).
opposites([A, B, C], [fn:opposite(A), fn:opposite(B), fn:opposite(C)]).

Decl opposite(Term, Result) descr [deferred(), mode("+", "-")].
opposite([Unknown, Factor], [Unknown, fn:minus(0, Factor)]).

Decl has_term(Terms, Unknown, Factor) descr [deferred(), mode("+", "-", "-")].
has_term(Terms, Unknown, Factor) :- :list:member(Term, Terms), Term = [Unknown, Factor].

Decl replaced(Sum, Unknown, Other, Result) descr [deferred(), mode("+", "+", "+", "-")].
replaced([Constant, Terms], Unknown, Other, Result) :-
  has_term(Terms, Unknown, Factor), plus([Constant, fn:set:difference(Terms, [[Unknown, Factor]])], Other, Factor, Result).

Decl alone(Unknown, Sum) descr [deferred(), mode("+", "-"), mode("-", "+")].
alone(Unknown, [0, [[Unknown, 1]]]).

# Small enough that a product cannot overflow.
Decl small_constant(Number) descr [deferred(), mode("+")].
small_constant(Number) :- fn:bit:signed(Number, 40) = Number.
Decl small_factor(Number) descr [deferred(), mode("+")].
small_factor(Number) :- fn:bit:signed(Number, 22) = Number.

# The sum of each value

Decl sum_of(Value, Sum) descr [deferred(), mode("+", "-")].
sum_of(Value, Sum) :- sum(fn:origin(Value), Sum).

Decl origin(Value, Origin) descr [deferred(), mode("+", "-")].
origin(Value, fn:if(fn:ssa.copy(Value, Copied), Copied, Value)).

sum(Value, [Number, []]) :- number(Value, Number).
sum(Node, fn:alone(Unknown)) :- stands_for(Node, Unknown).
sum(Value, fn:alone([/value, Value])) :- scalar(Value), !number(Value, _), !stands_for(Value, _), !adds(Value, _, _, _, _), !same(Value, _).
sum(Value, fn:if(fn:zero_extends(Value, _, Bits), fn:without_sign(Sum, Bits), Sum)) :- same(Value, Source), sum(Source, Sum).
sum(Value, fn:if(fn:combined(Constant, A, B, Factor, Sum), Sum, [0, [[[/value, Value], 1]]])) :-
  adds(Value, Constant, Left, Right, Factor), sum(Left, A), sum(Right, B).
sum(/zero, [0, []]).

Decl combined(Constant, Left, Right, Factor, Sum) descr [deferred(), mode("+", "+", "+", "+", "-")].
combined(Constant, [Own, Terms], Right, Factor, Sum) :- small_constant(Constant), plus([fn:plus(Own, Constant), Terms], Right, Factor, Sum).

scalar(Value) :- value_type(Value, Type), scalar_type(Type), !ssa.copy(Value, _).
scalar(Join) :- ssa.phi(Join, _), ssa.join(Join, _, _).

scalar_type(Type) :- :list:member(Kind, ["integer", "pointer"]), type_kind(Type, Kind).

number(Value, Number) :- constant.integer(Value, Number), small_constant(Number), !ssa.copy(Value, _).

Decl wide(Value) descr [deferred(), mode("+")].
wide(Value) :- value_type(Value, Type), type_kind(Type, "integer"), type_bits(Type, Bits), Bits >= 32, !number(Value, _).

stands_for([/lap, Loop], [/lap, Loop]) :- steps(_, Loop, _, _).
stands_for(Call, Length) :- string_call(Call, /length, Unit), call_arg(Call, 0, Pointer), length_unknown(Call, Pointer, Unit, Length).

converted(Cast, Source) :- :list:member(Opcode, ["zext", "sext"]), inst(Cast, _, Opcode), !number(Cast, _), ssa.input(Cast, 0, Source).
converted(Cast, Source) :- :list:member(Opcode, ["trunc", "ptrtoint", "freeze"]), inst(Cast, _, Opcode), wide(Cast), ssa.input(Cast, 0, Source).

zero_extends(Cast, Source, Bits) :-
  inst(Cast, _, "zext"), ssa.input(Cast, 0, Source), operand(Cast, 0, Operand), value_type(Operand, Type), type_bits(Type, Bits).

# A byte of 200 is the constant -56.
Decl without_sign(Sum, Bits, Result) descr [deferred(), mode("+", "+", "-")].
without_sign([Constant, Terms], Bits, [fn:if(fn:and(fn:eq(Terms, []), fn:lt(Constant, 0), fn:lt(Bits, 32)), fn:plus(Constant, fn:shift:left(1, Bits)), Constant), Terms]).

same(Cast, Source) :- converted(Cast, Source).
same(Inst, First) :- recomputes(Inst, First).
same(Pointer, fn:origin(Source)) :- pointer.restated(Pointer, Source).
same(Load, Earlier) :- reloads(Load, Earlier), !number(Load, _).
same(Phi, Option) :- options(Phi, [Option]), !number(Phi, _).

# Where the size overflows, new[] asks for -1 bytes, which it does not get.
same(Select, Size) :-
  library.allocation_size(Function, [Index]), argument(_, Function, Index, Select), inst(Select, _, "select"), !number(Select, _),
  ssa.input(Select, 1, Refused), number(Refused, -1), ssa.input(Select, 2, Size).

# No access goes through a null pointer, and no run takes a dead edge.
option(Phi, From, Block, Option) :-
  ssa.phi(Phi, Block), ssa.incoming(Phi, From, Option), constant.taken(From, Block), !constant(Option, "null"), Option != /undefined .
options(Phi, Options) :- option(Phi, _, _, Option) |> do fn:group_by(Phi), let Options = fn:collect_distinct(Option).

# Value = Constant + Left + Factor × Right

adds(Sum, 0, Left, Right, Factor) :-
  :list:member([Opcode, Factor], [["add", 1], ["sub", -1]]), inst(Sum, _, Opcode), wide(Sum), ssa.input(Sum, 0, Left), ssa.input(Sum, 1, Right).
adds(Or, 0, Left, Right, 1) :- flag(Or, "disjoint"), inst(Or, _, "or"), wide(Or), ssa.input(Or, 0, Left), ssa.input(Or, 1, Right).
adds(Product, 0, /zero, Value, Factor) :-
  multiplies(Product, Inst), wide(Product), :range(0, 2, Index), ssa.input(Inst, Index, Constant), number(Constant, Factor),
  ssa.input(Inst, fn:minus(1, Index), Value).
adds(Shift, 0, /zero, Value, fn:shift:left(1, Amount)) :-
  inst(Shift, _, "shl"), wide(Shift), ssa.input(Shift, 0, Value), ssa.input(Shift, 1, Constant), number(Constant, Amount), Amount >= 0, Amount < 20.
adds(Gep, Bytes, Base, /zero, 0) :- layout.gep_offset(Gep, Bytes), ssa.input(Gep, 0, Base).
adds(Address, Bytes, Base, Index, Stride) :- indexes(Address, Bytes, Base, Index, Stride).
adds([/row, Gep], 0, Base, Row, Stride) :- indices(Gep, [[_, Row, Stride], _]), ssa.input(Gep, 0, Base).
adds(Gep, Bytes, [/row, Gep], Index, Stride) :- indices(Gep, [_, [_, Index, Stride]]), layout.gep_constant_part(Gep, Bytes).
adds(Counter, 0, Start, [/lap, Loop], Step) :- steps(Counter, Loop, Start, Step).

multiplies(Product, Product) :- inst(Product, _, "mul").
multiplies(Product, Call) :-
  declaration(Function, Symbol), :string:starts_with(Symbol, "llvm.umul.with.overflow."), call(Call, Function), operand(Product, 0, Call),
  inst(Product, _, "extractvalue").

indexes(Gep, Bytes, Base, Index, Stride) :- indices(Gep, [[_, Index, Stride]]), layout.gep_constant_part(Gep, Bytes), ssa.input(Gep, 0, Base).

indices(Gep, Indices) :-
  layout.gep_stride(Gep, Position, Index, Stride), Term = [Position, fn:origin(Index), Stride] |> do fn:group_by(Gep), let Indices = fn:collect(Term).

# Counters, and pointers that walk by a constant

steps(Counter, Loop, Start, Step) :- range.counter(Counter, Loop, Step), !narrow(Counter), starts(Counter, [Start]).
steps(Walker, Loop, Start, Step) :- walks(Walker, Loop, [Step]), Step != /irregular, Step != 0, starts(Walker, [Start]).

narrow(Counter) :- range.counter(Counter, _, _), value_type(Counter, _), !wide(Counter).

starts(Phi, Starts) :-
  option(Phi, From, Loop, Start), cfg.loop(Loop), !cfg.back_edge(From, Loop) |> do fn:group_by(Phi), let Starts = fn:collect_distinct(Start).

walks(Phi, Loop, Steps) :-
  ahead(Phi, Phi, 0), option(Phi, Latch, Loop, Next), cfg.back_edge(Latch, Loop), Step = fn:if(fn:ahead(Next, Phi, Bytes), Bytes, /irregular)
  |> do fn:group_by(Phi, Loop), let Steps = fn:collect_distinct(Step).

ahead(Phi, Phi, 0) :- cfg.loop(Loop), ssa.phi(Phi, Loop), pointer.is_pointer(Phi).
ahead(Pointer, Phi, fn:wrap:plus(Offset, Bytes)) :- ahead(Source, Phi, Offset), pointer.step(Pointer, Source, Bytes), Bytes != /unknown .
