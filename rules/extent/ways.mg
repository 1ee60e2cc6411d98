# A sum as it is on the other side of a way: [/edge, From, To], [/arm, Condition, Index] or [/call, Call].
# All its unknowns change at once, so a buffer stays with its own length.

Package extent!

Decl seen_from(Sum, Way, Result) descr [deferred(), mode("+", "+", "-")].
seen_from([Constant, []], _, [Constant, []]).
seen_from([Constant, [A]], Way, fn:with_image([Constant, []], A, Way)).
seen_from([Constant, [A, B]], Way, fn:with_image(fn:with_image([Constant, []], A, Way), B, Way)).
seen_from([Constant, [A, B, C]], Way, fn:with_image(fn:with_image(fn:with_image([Constant, []], A, Way), B, Way), C, Way)).

Decl with_image(Sum, Term, Way, Result) descr [deferred(), mode("+", "+", "+", "-")].
with_image(Sum, [Unknown, Factor], Way, Result) :-
  image(Way, Unknown, Image), Read = fn:if(fn:and(fn:eq(Unknown, [/value, Value]), fn:signless(Value, Bits)), fn:without_sign(Image, Bits), Image),
  plus(Sum, Read, Factor, Result).

Decl image(Way, Unknown, Sum) descr [deferred(), mode("+", "+", "-")].
image(Way, [Kind, Value], Sum) :- takes(Way, fn:origin(Value), Other), measure(Kind, Other, Sum), Way != [/call, _].
image(Way, Unknown, fn:alone(Unknown)) :- Way != [/call, _], subject(Unknown, Value), !merges_at(Way, Value).
image([/call, Call], [Kind, Param], Sum) :-
  Kind != [/length, _, _], param(Param, _, Index), call_arg(Call, Index, Argument), measure(Kind, Argument, Sum).
image([/call, _], [/value, Global], fn:alone([/value, Global])) :- global(Global, _, _).
image([/call, Call], [[/length, Unit, Point], Pointer], fn:alone(Length)) :-
  reads_text(Point, Pointer, Unit, Text), !written(Point, Text, _, _, _), passed_by(Point, Pointer, Call, Argument),
  length_unknown(Call, Argument, Unit, Length).

Decl takes(Way, Merge, Value) descr [deferred(), mode("+", "+", "-")].
takes([/edge, From, Block], Phi, Value) :- option(Phi, From, Block, Value).
takes([/arm, Condition, Index], Select, Value) :- merges_at([/arm, Condition, Index], Select), ssa.input(Select, Index, Value).

Decl merges_at(Way, Value) descr [deferred(), mode("+", "+")].
merges_at([/edge, _, Block], Phi) :- ssa.phi(Phi, Block).
merges_at([/arm, Condition, _], Select) :- inst(Select, _, "select"), ssa.input(Select, 0, Condition).

Decl measure(Kind, Value, Sum) descr [deferred(), mode("+", "+", "-")].
measure(/value, Value, Sum) :- sum_of(Value, Sum).
measure(Side, Pointer, Sum) :- beyond(Side, Pointer, Sum).
measure([/length, Unit, Point], Pointer, fn:alone([[/length, Unit, Point], Pointer])).

sole_callee(Call, Function) :- callees(Call, [Function]), function(Function, _), !calls.recursive(Function).

callee(Call, Function) :- calls.target(Call, Function).
callee(Call, Function) :- alloc.callee(Call, Function).

callees(Call, Functions) :- callee(Call, Function) |> do fn:group_by(Call), let Functions = fn:collect(Function).
