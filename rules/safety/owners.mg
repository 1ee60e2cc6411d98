# Leaks of memory that a struct still points to. The code around them shows that the struct owns it.

Package safety!

field_of(Pointer, fn:owner(Base), Field) :- selects_field(Pointer, Base, Field).

selects_field(Pointer, Base, [fn:layout.shared_name(Struct), Index]) :-
  layout.gep_field(Pointer, Position, Struct, Index), !operand(Pointer, fn:plus(Position, 1), _), ssa.input(Pointer, 0, Base).

# All loads of one field of a parameter stand for one struct.
Decl owner(Value, Owner) descr [deferred(), mode("+", "-")].
owner(Value, fn:if(fn:member_of_parameter(Value, Member), Member, Value)).

member_of_parameter(Load, [Param, Field]) :- selects_field(Pointer, Param, Field), param(Param, _, _), memory.loads(Load, Pointer, _).

loads_field(Load, Base, Field) :- field_of(Pointer, Base, Field), memory.loads(Load, Pointer, _), pointer.is_pointer(Load).

# Somewhere a new allocation is put in the field, and nowhere else.
owning(Field, Store) :-
  field_of(Pointer, _, Field), memory.stores(Store, Value, Pointer, _), protocol.in_state(/leak, Store, Value, /allocated),
  ssa.value(Value, Origin), !inst(Origin, _, "getelementptr"), !inst(Origin, _, "load"), !goes_elsewhere(Origin, Store).

Decl goes_elsewhere(Value, Store) descr [deferred(), mode("+", "+")].
goes_elsewhere(Value, Store) :- ssa.uses(User, 0, Value), User != Store, inst(User, _, Opcode), :list:member(Opcode, ["store", "ret"]).
goes_elsewhere(Value, _) :- ssa.incoming(_, _, Value).

# A call that frees its argument, itself or in a callee.
disposes(Call, Origin) :- frees(Call, Pointer), pointer.base(Pointer, Origin).
disposes(Call, Origin) :- disposes(_, Param), hands_to(Call, Origin, Param).

hands_to(Call, Origin, Param) :- protocol.callee(Call, Function), function(Function, _), param(Param, Function, Index), ssa.input(Call, Index, Origin).

disposes_field(Call, Base, Field) :- disposes(Call, Load), loads_field(Load, Base, Field).

# A destructor frees a struct and some of what it owns, and never looks at the rest.

destroys(Call, Owner, Struct) :-
  disposes(Call, Value), from_caller(Value), owner(Value, Owner), disposes_field(_, Owner, [Struct, Index]), owning([Struct, Index], _).

from_caller(Param) :- param(Param, _, _).
from_caller(Load) :- member_of_parameter(Load, _).

minds(Base, Field) :- loads_field(Load, Base, Field), ssa.uses(User, _, Load), !inst(User, _, "icmp").
minds(Base, Field) :- loads_field(Load, Base, Field), ssa.incoming(_, _, Load).
minds(Base, Field) :- field_of(Pointer, Base, Field), ssa.uses(User, _, Pointer), call_target(User, _).
minds(Base, Field) :- frees_within(Base, Field).

frees_within(Base, Field) :- disposes_field(Call, Base, Field), !undoes(Call, Field).
frees_within(Base, Field) :- frees_within(Param, Field), hands_to(_, Value, Param), owner(Value, Base).

Decl undoes(Free, Field) descr [deferred(), mode("+", "+")].
undoes(Free, Field) :- owning(Field, Store), cfg.inst_dominates(Store, Free).

Decl minded_by_caller(Param, Field) descr [deferred(), mode("+", "+")].
minded_by_caller(Param, Field) :- hands_to(_, Value, Param), owner(Value, Base), disposes_field(_, Base, Field).

forgotten(Call, Store) :-
  destroys(Call, Param, Struct), Field = [Struct, _], owning(Field, Any), !minds(Param, Field), !minded_by_caller(Param, Field)
  |> do fn:group_by(Call), let Store = fn:min(Any).

finding("memory-leak", Call, "this frees a struct, but not all that its fields own") :- forgotten(Call, _).
finding.step("memory-leak", Call, [0, 0], Store, "a field is given an allocation") :- forgotten(Call, Store).
finding.step("memory-leak", Call, [1, 0], Call, "the struct is freed without it") :- forgotten(Call, _).

# A function fills a field, and frees it again on one way out but not on another with the same result.

gives_result(Block, Phi, Number) :-
  inst(Return, _, "ret"), ssa.input(Return, 0, Phi), ssa.incoming(Phi, Block, Literal), int_value(Literal, Number), Number != 0.

Decl still_setting_up(Exit, Cleanup) descr [deferred(), mode("+", "+")].
still_setting_up(Exit, Cleanup) :- cfg.idom(Exit, Test), cfg.leads_to(Test, Cleanup).
still_setting_up(Exit, _) :- inst(Free, Exit, _), disposes_field(Free, _, _).

uncleaned(Branch, Free) :-
  disposes_field(Any, _, _), disposes(Any, Load), inst(Any, Block, _), gives_result(Block, Phi, Number), gives_result(Other, Phi, Number), Other != Block,
  still_setting_up(Other, Block), terminator(Other, Branch), protocol.in_state(/leak, Branch, Load, /allocated)
  |> do fn:group_by(Branch), let Free = fn:min(Any).

finding("memory-leak", Branch, "this way out keeps an allocation that another with the same result frees") :- uncleaned(Branch, _).
finding.step("memory-leak", Branch, [0, 0], Free, "it is freed on that way") :- uncleaned(Branch, Free).
finding.step("memory-leak", Branch, [1, 0], Branch, "it is not on this one") :- uncleaned(Branch, _).

# An owning field is cleared after it was found to be in use, or after it was filled.

cleared(Store, Test) :-
  field_of(Pointer, Base, Field), owning(Field, _), memory.stores(Store, Null, Pointer, _), constant(Null, "null"), !minds(Base, Field),
  loads_field(Test, Base, Field), inst(Store, Block, _), guard.nonzero(Block, Test).

cleared(Store, Filling) :-
  owning(Field, Filling), memory.stores(Filling, Value, Place, _), field_of(Place, Base, Field), ssa.value(Value, New), !disposes(_, New), !minds(Base, Field),
  field_of(Pointer, Base, Field), memory.stores(Store, Null, Pointer, _), constant(Null, "null"), cfg.inst_dominates(Filling, Store).

finding("memory-leak", Store, "this clears a field without freeing what it owns") :- cleared(Store, _).
finding.step("memory-leak", Store, [0, 0], Test, "the field holds an allocation") :- cleared(Store, Test).
finding.step("memory-leak", Store, [1, 0], Store, "it is cleared") :- cleared(Store, _).
