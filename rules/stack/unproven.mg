# What leaves a budget unproven: code that is not there, and frames without a bound.

Package stack!

budgeted(Root) :- budget(Root, _), routine_frame(Root, _).
budgeted(Callee) :- budgeted(Caller), link(Caller, Callee).

budgeted_call(Call) :- budgeted(Routine), pointer_call(Routine, Call), calls.unresolved(Call, _).

finding("stack-unknown", Call, "the stack use of this indirect call is not known") :- !unknown_frame(_), budgeted_call(Call), leaves(Call).
finding.related("stack-unknown", Call, 0, Call, "state its targets as calls.indirect_target, or allow for all unknown code with -D stack.unknown_frame=BYTES") :-
  budgeted_call(Call), leaves(Call).
finding("stack-assumed", Call, "this indirect call is taken to reach only the functions of its type in the checked modules") :-
  budgeted_call(Call), unknown_call(Call, _), !leaves(Call).

finding(Rule, Place, fn:string:concat("GCC leaves an indirect call in '", Name, "' that the IR lacks", Outcome)) :-
  budgeted(Routine), unmatched_pointer(Routine), unmatched_verdict(Rule, Outcome), place(Routine, Place), title(Routine, Name).

unmatched_verdict("stack-assumed", "; it is taken to reach any function whose address is taken") :- has_any_target().
unmatched_verdict("stack-unknown", ", and its stack use is not known") :- !has_any_target(), !unknown_frame(_).

has_any_target() :- link([/pointer, /any], Target), routine(Target).

finding("stack-unknown", Call, "the stack use of this inline assembly is not known") :- !unknown_frame(_), budgeted(Function), opaque_assembly(Function, Call).

# Each routine that is not there is reported once: at a call in the IR, or else at a routine that calls it.

missing(Callee, Caller) :- !unknown_frame(_), budgeted(Caller), unseen(Callee), link(Caller, Callee), routine(Caller).
missing(Callee, Caller) :-
  !unknown_frame(_), budgeted(Caller), link(Caller, [/pointer, Kind]), link([/pointer, Kind], Callee), unseen(Callee).

missing_call(Callee, Call) :- missing(Callee, Caller), site(Caller, Callee, Any) |> do fn:group_by(Callee), let Call = fn:min(Any).

missing_at(Callee, Call) :- missing_call(Callee, Call).
missing_at(Callee, Place) :- missing(Callee, Caller), !missing_call(Callee, _), place(Caller, Any) |> do fn:group_by(Callee), let Place = fn:min(Any).

finding("stack-unknown", Place, fn:string:concat("the stack use of '", Name, "' is not known")) :- missing_at(Callee, Place), title(Callee, Name).

finding.related("stack-unknown", Place, 0, Place, fn:string:concat(Cure, ", or allow for all unknown code with -D stack.unknown_frame=BYTES")) :-
  missing_at(Callee, Place),
  Cure = fn:if(fn:missing_call(Callee, _), "add its module with --whole-program, state stack.known_frame", "only the machine code calls it; state stack.known_symbol").

# Frames without a bound

finding("stack-dynamic", Alloca, fn:string:concat("stack allocation in '", Name, "' has no constant size")) :-
  dynamic(Function, Alloca), !layout.alloca_size(Alloca, _), names.symbol(Function, Name).
finding("stack-dynamic", Alloca, fn:string:concat("stack allocation in '", Name, "' is repeated in a loop")) :-
  dynamic(Function, Alloca), layout.alloca_size(Alloca, _), names.symbol(Function, Name).
finding("stack-dynamic", Place, fn:string:concat("the frame of '", Name, "' has no constant size")) :-
  detail(_, Routine, "dynamic", _), !given(Routine, _), place(Routine, Place), !dynamic(Place, _), title(Routine, Name).

# An allowance for unknown code does not cover a function that another module of the run defines.
finding.wants_body(Function) :- budgeted(Function), unseen(Function), declaration(Function, _).

# Another module may also override a weak function, or a weak alias of one.
finding.wants_body(Global) :- linkage.replaceable(Global), calls.denotes(Global, Function), budgeted(Function).

# And a pointer may lead to any of its functions.
finding.wants_body(Call) :- budgeted_call(Call), call_target(Call, Pointer), !fixed_address(Pointer).
