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

# A decoder or a database computes most sizes from its input, and keeps them right by invariants that no test nearby shows. There,
# what stands out is a copy into a buffer of fixed size, and a size that is used as soon as it is read.
decoded(Inst) :- flow.widespread(/number), sizes(Inst, _, _), !fills_fixed_buffer(Inst), !just_read(Inst).

fills_fixed_buffer(Call) :- sizes(Call, _, _), memory.touches(Call, "write", Pointer), pointer.base(Pointer, Buffer), pointer.size(Buffer, _).

just_read(Inst) :- flow.nearest(/number, Source, Inst), Source != Inst, !flow.approximate(/number, Inst), cfg.function_of(Inst, User), close_to(Source, User).

Decl close_to(Source, Function) descr [deferred(), mode("+", "+")].
close_to(Source, Function) :- reader(Source, Function).
close_to(Source, Function) :- reader(Source, Reader), calls.edge(Reader, Function).

Decl reader(Source, Function) descr [deferred(), mode("+", "-")].
reader(Call, Function) :- cfg.function_of(Call, Function).
reader(Param, Function) :- param(Param, Function, _).
