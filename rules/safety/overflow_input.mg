# Indices, lengths and strings that come from input, where no test keeps them within their buffer.
#
# A number that was parsed or drawn at random is followed through calls and variables. Raw bytes are followed within the
# function that gets them, and into the callees that use them without a condition. Neither is followed into arrays or the heap: in
# an interpreter or a database all of those hold input, under invariants that no test near the access shows. For the same
# reason, the search ends once the input is widespread.

Package safety!
Use flow!

steers(/parsed).
steers(/raw).

flow.source(/parsed, Call) :- yields_any_number(Name), library.provides(Function, Name), call(Call, Function).
flow.source_memory(/parsed, Call, Pointer) :-
  library.format(Function, Format, /scan), call(Call, Function), call_arg(Call, Index, Pointer), Index > Format.

yields_any_number(Name) :-
  :list:member(Name, ["atoi", "atol", "atoll", "strtol", "strtoul", "strtoll", "strtoull", "getchar", "getc", "fgetc", "ntohs", "ntohl", "rand", "rand_r", "random"]).

flow.source(/raw, Value) :- taint.input(Value).
flow.source_memory(/raw, Call, Call) :- taint.input_buffer(Call, Call).
flow.source_memory(/raw, Call, Buffer) :- taint.input_buffer(Call, Buffer), pointer.base(Buffer, Base), pointer.object(Base, _).
flow.barrier(/raw, Param) :- param(Param, Function, _), function(Function, _), !taint.input(Param).
flow.barrier_at(/raw, Return, Value) :- inst(Return, _, "ret"), operand(Return, 0, Value).
flow.barrier_at(/raw, Store, Pointer) :- memory.leaks(Pointer, Store), inst(Store, _, "store").

flow.stops_at_bounds(Flow) :- steers(Flow).
flow.ignores_addresses(Flow) :- steers(Flow).
flow.ends_if_widespread(Flow) :- steers(Flow).
flow.barrier_at(Flow, Store, Value) :- steers(Flow), memory.stores(Store, Value, Pointer, _), !in_variable(Pointer).
flow.barrier_at(Flow, Call, Source) :-
  steers(Flow), library.copies(Function, To, From), call(Call, Function), call_arg(Call, To, Target), !in_variable(Target), call_arg(Call, From, Source).

# A number that has been scaled may well fit.
flow.barrier(Flow, Scaled) :- steers(Flow), :list:member(Opcode, ["fptosi", "fptoui"]), inst(Scaled, _, Opcode).
flow.barrier(Flow, Scaled) :-
  steers(Flow), :list:member(Opcode, ["sdiv", "udiv", "lshr", "ashr"]), inst(Scaled, _, Opcode), operand(Scaled, 1, By), !constant.integer(By, _).

Decl in_variable(Pointer) descr [deferred(), mode("+")].
in_variable(Pointer) :- pointer.offset(Pointer, Object, _), pointer.object(Object, Kind), Kind != /heap .
in_variable(Pointer) :- pointer.offset(Pointer, Base, _), alloc.points_only_to(Base, Object, _), pointer.object(Object, Kind), Kind != /heap .

flow.sink(Flow, User, Value) :- steers(Flow), extent.unchecked(_, _, _, _, User, Value).

steered(Access, First) :-
  extent.unchecked(Access, Mode, Side, Object, User, _), steers(Flow), flow.reaches(Flow, _, User), !extent.overrun(Access, _, _, _, _, _),
  Any = [Side, Mode, Object, Flow, User]
  |> do fn:group_by(Access), let First = fn:min(Any).

finding("buffer-overflow", Access, fn:string:concat("input can take this ", Mode, " ", Where, Name)) :-
  steered(Access, [Side, Mode, Object, _, _]), beyond(Side, Where), extent.called(Object, Name).

finding.step("buffer-overflow", Access, [/before, Order], Place, Message) :-
  steered(Access, [_, _, _, Flow, User]), flow.path(Flow, User, Order, Place, Message), Place != User.
finding.step("buffer-overflow", Access, [/last, 0], Access, fn:string:concat("the ", Mode, " is here")) :- steered(Access, [_, Mode, _, _, _]).

finding("safety-limit", First, "input spreads too far from here to check the indices and lengths that it may steer") :-
  steers(Flow), flow.gave_up(Flow, Source) |> do fn:group_by(), let First = fn:min(Source).

finding("buffer-overflow", Access, "this stores input of any length") :- extent.endless(Access, _).
finding.step("buffer-overflow", Access, 0, Access, "nothing limits what is stored here") :- extent.endless(Access, _).
