# Sizes of allocations and copies.

Package taint!

sizes(Call, Size, fn:string:concat("the size that ", Name, " allocates")) :-
  library.allocation_size(Function, Factors), flow.runs_function(Call, Function), factor(Call, Factors, Size), flow.callee_name(Call, Name).
sizes(Call, Size, fn:string:concat("the length that ", Name, " writes")) :-
  library.length(Function, Index, Factors), library.writes(Function, Index), flow.runs_function(Call, Function), factor(Call, Factors, Size),
  flow.callee_name(Call, Name).
sizes(Alloca, Count, "the length of an array on the stack") :- inst(Alloca, _, "alloca"), operand(Alloca, 0, Count).

Decl factor(Call, Factors, Size) descr [deferred(), mode("+", "+", "-")].
factor(Call, Factors, Size) :- :list:member(Index, Factors), call_arg(Call, Index, Size).

flow.stops_at_bounds(/number).

# Memory that was allocated to the size of the input has room for it, and the allocation is reported already.
fills_own_size(Call) :-
  sizes(Call, _, _), memory.touches(Call, "write", Pointer), pointer.base(Pointer, Allocation), memory.allocates(Allocation, _),
  flow.nearest(/number, _, Allocation).
