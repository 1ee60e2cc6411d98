# The names whose objects other code may reach after a step. An owned object is shared from there on, and owes nothing.

Package protocol!

Decl shares(Step, Prefix) bound [/any, /list].
shares(Inst, Name) :- loses_sight(Inst, Name).
shares(Inst, fn:list:append(Name, /to)) :- spills(Inst, Name), stop(Inst).
shares(Store, Name) :- writes(Store, Value, Pointer), place(Value, Name, _), !number_literal(Name), !in_sight(Store, Pointer).
shares(Store, fn:list:append(Cell, /to)) :- writes(Store, Value, Pointer), pointer.is_pointer(Value), cell(Pointer, Cell).
shares([From, To], [/value, Root, /to]) :- dies(From, To, Root), pointer.is_pointer(Root).
shares([From, To], [/value, Join, /to]) :- dies(From, To, Join), ssa.join(Join, _, _).
shares(Return, [/value, Root, /to]) :- inst(Return, Block, "ret"), present(Block, Root).
shares(Step, [/param, Index, /at]) :- takes(Inst, Index), cfg.function_of(Inst, Function), way_out(Function, Step, Last), cfg.inst_reaches(Inst, Last).
shares([From, Around], Name) :- links_in(From, Linking, Name), block_edge(From, Around), Around != Linking.
shares([From, Exit], [/value, Root]) :- hands_out_parts(Header, Root), cfg.loop_exit(Header, From, Exit).
shares(Call, Prefix) :- clobbers(Call, Prefix).
shares(Call, Prefix) :- exposes(Call, Prefix).
shares(Call, Prefix) :- unsettles(Call, Prefix).

# A pointer is stored in a structure if the place for it is there. That it may be missing is defensive.
Decl links_in(From, To, Name) bound [/block, /block, /list].
links_in(From, To, Name) :-
  guard.compares_on_edge(From, To, Link, "ne", Null), constant(Null, "null"), reads(Link, _),
  inst(Store, To, "store"), writes(Store, Value, Pointer), place(Link, Holder, 0), place(Pointer, Holder, _),
  place(Value, Name, _), rooted(Name, /value).

# A loop that stores pointers into an object in a table is taken to run at least once.
hands_out_parts(Header, Root) :-
  writes(Store, Value, Slot), place(Value, [/value, Root], [_, _, _]), !in_sight(Store, Slot), inst(Store, Block, _), cfg.innermost_loop(Block, Header).

# A function that keeps or frees an argument on one way to a return statement is taken to do so on all ways to it.
Decl way_out(Function, Step, Last) bound [/function, /any, /inst].
way_out(Function, [From, To], Branch) :-
  returns_merge(Return, Phi), ssa.phi(Phi, To), ssa.incoming(Phi, From, _), terminator(From, Branch), cfg.function_of(Return, Function).
way_out(Function, Return, Return) :- inst(Return, _, "ret"), !returns_merge(Return, _), cfg.function_of(Return, Function).

returns_merge(Return, Phi) :- inst(Return, Block, "ret"), ssa.input(Return, 0, Phi), ssa.phi(Phi, Block).

Decl in_sight(Store, Pointer) descr [deferred(), mode("+", "+")].
in_sight(_, Pointer) :- place(Pointer, [Kind, Root], Offset), is_number(Offset), !spilled([Kind, Root]).

spilled([/stack, Alloca]) :- spills(_, [/stack, Alloca]).
spilled([/stack, Alloca]) :- loses_sight(_, [/stack, Alloca]).
spilled([/stack, Alloca]) :- followed(Call, Function), argument(Call, Index, [/stack, Alloca], _), exposes_argument(Function, Index).
