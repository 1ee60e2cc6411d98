# The values that a step gives a new name, and the facts that it brings.
#
# A move is [From, To]: whatever is said of a name that begins with From is then also said of To.

Package protocol!

Decl carries(Step, Value, Target) bound [/any, /any, /list].
carries(Store, Value, Cell) :- writes(Store, Value, Pointer), cell(Pointer, Cell).
carries([Select, Truth], Value, [/value, Select]) :- selects(Select, Truth, Value).
carries([From, To], Value, [/value, Phi]) :- merges(Phi, From, Value), ssa.phi(Phi, To).
carries(Return, Value, [/result, 0]) :- inst(Return, _, "ret"), operand(Return, 0, Value).

Decl moves(Step, Move) bound [/any, /list].
moves(Step, Move) :- carries(Step, Value, Target), place(Value, Name, Offset), !number_literal(Name), renaming(Name, Offset, Target, Move).
moves(Load, [Cell, [/value, Load]]) :- snapshot(Load, Pointer), cell(Pointer, Cell).
moves(Call, [[/value, Earlier], [/value, Call]]) :- repeats(Call, Earlier).
moves(Call, [fn:list:append(Source, /to), fn:list:append(Target, /to)]) :-
  memory.copies(Call, To, From, _), place(To, Target, 0), place(From, Source, 0).

# A counter that was found at a number is beyond it in the next lap.
moves([Latch, Header], [[/value, Counter, /is, Equal], [/value, Counter, /is, fn:at_least(fn:wrap:plus(Number, 1))]]) :-
  counted(Counter, Latch, _), ssa.phi(Counter, Header), tests(_, [/value, Counter], Equal), Equal = [/within, Number, Number].

Decl number_literal(Name) descr [deferred(), mode("+")].
number_literal([/literal, Constant]) :- !constant(Constant, "null").

Decl renaming(Name, Offset, Target, Move) descr [deferred(), mode("+", "+", "+", "-")].
renaming(Name, 0, Target, [Name, Target]).
renaming(Name, Offset, Target, [fn:list:concat(Name, [/at, Old]), fn:list:concat(Target, [/at, New])]) :-
  Offset != 0, :list:member([Old, New], [[Offset, 0], [/any, /any]]).

# Facts from before a step, and those that it makes true

Decl shows(Step, Fact) bound [/any, /list].
shows(Step, Fact) :- tests(Step, Name, Claim), worth_knowing(Step, Name), fact(Name, Claim, Fact).
shows(Call, Fact) :- calls_parameter(Call), call_target(Call, Pointer), place(Pointer, Name, 0), fact(Name, fn:nonzero(), Fact).
shows([From, To], [/either, Ways, /is, fn:nonzero()]) :- way([From, To], _), either(To, Ways).

Decl worth_knowing(Step, Name) descr [deferred(), mode("+", "+")].
worth_knowing(_, Name) :- rooted(Name, Kind), :list:member(Kind, [/param, /global, /stack]).
worth_knowing([From, _], Name) :- root(Name, [/value, Root]), present(From, Root).
worth_knowing([Inst, _], Name) :- forks(Inst, _), inst(Inst, Block, _), root(Name, [/value, Root]), present(Block, Root).
worth_knowing([From, _], [/compared, Comparison]) :- block(From, Function), repeated(Function, [/compared, Comparison]).

Decl repeated(Function, Name) bound [/function, /list].
repeated(Function, Name) :- testers(Function, Name, Count), Count > 1.

tester(Function, Name, From) :- tests([From, _], Name, _), block(From, Function).
tester(Function, Name, From) :- half_tests([From, _], _, [Name, _]), block(From, Function).

testers(Function, Name, Count) :- tester(Function, Name, _) |> do fn:group_by(Function, Name), let Count = fn:count().

Decl sets(Step, Fact) bound [/any, /list].
sets(Step, Fact) :- carries(Step, Value, Target), evident(Value, Claim), !never_tested(Step), fact(Target, Claim, Fact).
sets(Call, Fact) :- attribute(Call, "return", "nonnull", _), opaque(Call), fact([/value, Call], fn:nonzero(), Fact).
sets([Latch, Header], Fact) :- counted(Phi, Latch, Claim), ssa.phi(Phi, Header), fact([/value, Phi], Claim, Fact).

never_tested(Store) :-
  writes(Store, _, Pointer), !place(Pointer, [/stack, _], _),
  field(Store, Field), Field != [_, /any], !tested_field(Field).

tested_field(Field) :- snapshot(Load, _), field(Load, Field).
tested_field(Field) :- tests(Step, Name, _), step_of(Step, Function), loaded(Function, Field, Name).
