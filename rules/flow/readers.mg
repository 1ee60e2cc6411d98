# The uses, in a function, that can get at a path from a base.

Package flow!

Decl reader(Function, Base, Path, Point, Next) descr [deferred(), mode("+", "+", "+", "-", "-")].
reader(_, Value, Path, Point, [/operand, Point, Value, Path]) :- guarded_use(Value, Point), in_register(Value, Path).
reader(Function, Base, Path, Point, [/operand, Point, Pointer, Seen]) :-
  :match_cons(Path, Span, _), mention(Base, Function, Point, Pointer, From, To), overlaps(Span, From, To), visible(Point, Pointer, Path, Seen).

guarded_use(Value, Point) :- guarded(_, Value), used(Value, Point).

# From and To enclose the bytes of the base that the use may see.
mention(Base, Function, Point, Pointer, fn:plus(Low, From), fn:plus(High, To)) :-
  pointer_use(Pointer, Point), located(Pointer, Base, [Low, High, _]), window(Point, Pointer, From, To), function_at(Point, Function).

pointer_use(Pointer, Point) :- used(Pointer, Point), may_lead_to_data(Pointer), !only_addresses(Point, Pointer).

Decl may_lead_to_data(Value) descr [deferred(), mode("+")].
may_lead_to_data(Value) :- may_hold_address(Value), !constant(Value, _).
may_lead_to_data(Value) :- constant(Value, "expression").
may_lead_to_data(Whole) :- carries_pointers(Whole).
may_lead_to_data(Join) :- ssa.join(Join, _, _).

Decl only_addresses(Point, Pointer) descr [deferred(), mode("+", "+")].
only_addresses(Inst, _) :- inst(Inst, _, Opcode), ignores_memory(Opcode), !also_used(_, Inst).
only_addresses(Inst, Pointer) :- inst(Inst, _, "store"), !ssa.input(Inst, 0, Pointer), !also_used(Pointer, Inst).
only_addresses(_, Function) :- global(Function, "function", _).

ignores_memory(Opcode) :- computes(Opcode).
ignores_memory("icmp").
ignores_memory("switch").

Decl visible(Point, Pointer, Path, Seen) descr [deferred(), mode("+", "+", "+", "-")].
visible(Point, Pointer, Path, Seen) :-
  located(Pointer, _, Offsets), seen_from(Path, Offsets, Seen), :match_cons(Seen, Span, _), window(Point, Pointer, From, To), overlaps(Span, From, To).

# A pointer to a field does not lead to the fields around it, except where the optimiser copies several at once.
Decl window(Point, Pointer, From, To) descr [deferred(), mode("+", "+", "-", "-")].
window(Load, _, 0, Size) :- inst(Load, _, "load"), width(Load, Size).
window(Point, Pointer, fn:minus(0, Before), After) :- !inst(Point, _, "load"), confined(Point, Pointer, Before, After).
window(Point, Pointer, fn:minus(0, fn:far()), fn:far()) :- !inst(Point, _, "load"), !confined(Point, Pointer, _, _).

Decl confined(Point, Pointer, Before, After) descr [deferred(), mode("+", "+", "-", "-")].
confined(Point, Pointer, Before, After) :- field(Pointer, Before, After), !known_length(Point, Pointer, _).
