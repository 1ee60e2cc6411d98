# The moves that turn a caller's names into a callee's and back, and the names that a callee has a use for.

Package protocol!

Decl passes(Call, Move) bound [/inst, /list].
passes(Call, [[/global], [/global]]) :- followed(Call, _).
passes(Call, Move) :- followed(Call, _), argument(Call, Index, Name, Offset), !number_literal(Name), renaming(Name, Offset, [/param, Index], Move).
passes(Call, [fn:list:concat(Name, [Tag, Outer]), [/param, Index, Tag, Inner]]) :-
  passes_part(Call, Callee, Index, Name, Offset), touches(Callee, Index, Tag, Inner), shifted(Offset, Inner, Outer).
passes(Call, [Cell, [/param, Index, /to, 0]]) :- passes_part(Call, _, Index, Name, Offset), behind(Name, Offset, Cell).
passes(Call, [Outer, Inner]) :- same_element(Call, Outer, Inner).

passes_part(Call, Callee, Index, Name, Offset) :- followed(Call, Callee), argument(Call, Index, Name, Offset), Offset != 0.

Decl passes_back(Call, Move) bound [/inst, /list].
passes_back(Call, [Inner, Outer]) :- passes(Call, [Outer, Inner]), !rooted(Outer, /literal).
passes_back(Call, [[/result, 0], [/value, Call]]) :- followed(Call, _), opaque(Call).

Decl gives(Call, Fact) bound [/inst, /list].
gives(Call, Fact) :- followed(Call, _), call_arg(Call, Index, Value), evident(Value, Claim), fact([/param, Index], Claim, Fact).

# The holders that matter to a function, and the facts. Each list is of moves that change nothing.
Decl wants(Function, Move) bound [/function, /list].
wants(Function, [Prefix, Prefix]) :- param(_, Function, Index), followed(_, Function), Prefix = [/param, Index, /at, /any].
wants(Function, [Prefix, Prefix]) :- touches(Function, Index, Tag, Offset), Prefix = [/param, Index, Tag, Offset].
wants(Function, [Prefix, Prefix]) :- uses_global(Function, Global), Prefix = [/global, Global].
wants(Function, [Prefix, Prefix]) :- param(_, Function, Index), hands_on_argument(Function, Index), Prefix = [/param, Index, /at].
wants(Function, [Holder, Holder]) :- chosen_element(Function, Holder).

# An object that must be freed is also lost if the memory that holds it is.
wants_owned(Function, Move) :- wants(Function, Move).
wants_owned(Function, [Prefix, Prefix]) :- frees_argument(Function, Index), Prefix = [/param, Index, /to].

hands_on_argument(Function, Index) :- exposes_argument(Function, Index).
hands_on_argument(Function, Index) :- inst(Return, _, "ret"), operand(Return, 0, Value), place(Value, [/param, Index], _), cfg.function_of(Return, Function).

inquires(Function, [Prefix, Prefix]) :- asks(Function, Name), Prefix = fn:list:append(Name, /is).

telling(Call, [Fact, Fact]) :- followed(Call, _), Fact = [/result, 0, /is, fn:zero()].
telling(Call, [Prefix, Prefix]) :- followed(Call, Callee), selector(Callee, Index), argument(Call, Index, [/param, _], 0), Prefix = [/param, Index, /is].

# A parameter that is compared with a number other than 0.
selector(Function, Index) :- tests(Step, [/param, Index], Claim), particular(Claim), Claim != fn:zero(), step_of(Step, Function).
selector(Caller, Own) :- selector(Callee, Index), forwards(Caller, Own, Callee, Index, 0).

exposes(Call, Prefix) :- followed(Call, Callee), argument(Call, Index, Name, Offset), exposes_argument(Callee, Index), around(Name, Offset, Prefix).

alters(Call, Name) :- followed(Call, Callee), argument(Call, Index, Name, _), may_write_through(Callee, Index).

Decl all_unsettled(Call, Prefixes) descr [instance("list_of", {/item: "unsettles"})].
Decl all_passed(Call, Moves) descr [instance("list_of", {/item: "passes"})].
Decl all_passed_back(Call, Moves) descr [instance("list_of", {/item: "passes_back"})].
Decl all_given(Call, Facts) descr [instance("list_of", {/item: "gives"})].
Decl all_wanted(Function, Moves) descr [instance("list_of", {/item: "wants"})].
Decl all_wanted_owned(Function, Moves) descr [instance("list_of", {/item: "wants_owned"})].
Decl all_telling(Call, Moves) descr [instance("list_of", {/item: "telling"})].
Decl all_inquired(Function, Moves) descr [instance("list_of", {/item: "inquires"})].

# What a caller's facts tell a callee.
Decl told(Call, Callee, Facts, Told) descr [deferred(), mode("+", "+", "+", "-")].
told(Call, Callee, Facts, fn:set:rebase(fn:set:union(fn:set:rebase(Facts, Passed), Given), Inquired)) :-
  all_passed(Call, Passed), all_given(Call, Given), all_inquired(Callee, Inquired).
