# The branches that the search does not take.

Package protocol!

Decl barred(Frame, Step, Object, Facts) descr [deferred(), mode("+", "+", "+", "+")].
barred(_, Step, Object, Facts) :- impossible(Step, Object, Facts).
barred(Frame, Step, Object, Facts) :- Object = [Protocol, _, _, _], no_guessing(Protocol, Frame), rival(Step, Other), !impossible(Other, Object, Facts).
barred([/back, Call, _], Step, [_, _, Custody, _], _) :- Custody != /borrowed, tests_field(Step, Field), followed(Call, Callee), modifies(Callee, Field).
barred([/back, Call, _], Step, [Protocol, _, _, _], _) :- option(Protocol, /null), succeeds(Step, Later), followed(Call, Earlier), share_flag(Earlier, Later).
barred([/in, _, _, _], Step, [Protocol, _, _, _], _) :- option(Protocol, /wary), tests_flag(Step, _).

Decl impossible(Step, Object, Facts) descr [deferred(), mode("+", "+", "+")].
impossible(Step, _, Facts) :- refuted(Step, Facts).
impossible(Step, [Protocol, _, _, Holders], _) :-
  null_test(Step, Holder, Null), :list:member(Holder, Holders), Null != fn:if(fn:option(Protocol, /null), /yes, /no).
impossible(Step, [Protocol, _, /owned, Holders], _) :-
  finds_equal(Step, Name, Other), !option(Protocol, /null), holds(Name, Holders), !holds(Other, Holders).

Decl null_test(Edge, Holder, Null) bound [/list, /list, /name].
null_test([From, To], fn:list:concat(Name, [/at, Offset]), Null) :-
  guard.compares_on_edge(From, To, Left, Predicate, Right), is_null_for(Left, Right), :match_entry(["eq": /yes, "ne": /no], Predicate, Null),
  place(Left, Name, 0), :list:member(Offset, [0, /any]).

Decl is_null_for(Left, Right) descr [deferred(), mode("+", "+")].
is_null_for(_, Null) :- constant(Null, "null").
is_null_for(Cast, Zero) :- only_compared(Cast), int_value(Zero, 0).

# An owned object is new, so it is not what the function was given or finds in a field, nor a buffer within a struct or on the stack.
Decl finds_equal(Edge, Name, Other) bound [/list, /list, /list].
finds_equal(Edge, Name, Other) :-
  equal_or_null(Edge, Left, Right), pointer.is_pointer(Left), place(Left, Name, 0), place(Right, Other, Offset), older(Other, Offset).

Decl older(Name, Offset) descr [deferred(), mode("+", "+")].
older([Kind, _], 0) :- :list:member(Kind, [/param, /stack, /global]).
older(Field, 0) :- fn:loads_in(Field) > 0, !rooted(Field, /stack).
older(_, Offset) :- is_number(Offset), Offset != 0.

# An optimiser joins the tests of `if (p != buffer) delete p` in one.
equal_or_null([From, To], Left, Right) :- guard.compares_on_edge(From, To, Left, "eq", Right).
equal_or_null([From, To], Left, Right) :-
  guard.on_edge(From, To, Either, 1), inst(Either, _, "or"), operand(Either, _, Test), operand(Either, _, NullTest), Test != NullTest,
  guard.comparison(Test, Left, "eq", Right), guard.comparison(NullTest, Left, "eq", Null), constant(Null, "null").

Decl holds(Name, Holders) descr [deferred(), mode("+", "+")].
holds(Name, Holders) :- fn:set:prune(Holders, [fn:list:append(Name, /at)]) != Holders.

Decl no_guessing(Protocol, Frame) descr [deferred(), mode("+", "+")].
no_guessing(Protocol, _) :- option(Protocol, /certain).
no_guessing(Protocol, [/in, Function, _, _]) :- option(Protocol, /wary), large(Function).
no_guessing(Protocol, [/in, _, [_, _, _, Holders], _]) :- option(Protocol, /wary), only_in_memory(Holders).

# Another way that a branch could go, unless that ends the program.
Decl rival(Step, Other) descr [deferred(), mode("+", "-")].
rival([From, To], [From, Other]) :- constant.taken(From, Other), Other != To, !unwinds([From, Other]), !dead_end(Other).

dead_end(Block) :- terminator(Block, Last), inst(Last, _, "unreachable").

# A field that an allocating call may set, such as an error flag, is taken to tell how the call went.
tests_field([From, To], Field) :- guard.compares_on_edge(From, To, Load, _, _), !pointer.is_pointer(Load), field(Load, Field), Field != [_, /any].

tests_flag([From, To], Field) :- tests_field([From, To], Field), guard.compares_on_edge(From, To, Load, "eq", Zero), int_value(Zero, 0), field(Load, Field).

# Once an allocation has failed and set such a flag, the later ones that know of it fail too.
succeeds([From, To], Function) :- guard.compares_on_edge(From, To, Call, "ne", Null), constant(Null, "null"), followed(Call, Function).

Decl share_flag(One, Other) descr [deferred(), mode("+", "+")].
share_flag(One, Other) :- flag_of(One, Field), flag_of(Other, Field).

flag_of(Function, Field) :- tests_flag(_, Field), modifies(Function, Field), pointer_result(Function).
