# The figures of docs/allocations.md, for loads and stores. The pairs are those of opt's aa-eval:
# two pointers that one function loads or stores through, each with the size of its access.

plain(Inst, Function, Pointer, Size) :-
  :list:member(Opcode, ["load", "store"]), inst(Inst, Block, Opcode), block(Block, Function), alloc.operation(Inst, _, Pointer, Size).

first_use(Function, Pointer, Size, First) :-
  plain(Inst, Function, Pointer, Size) |> do fn:group_by(Function, Pointer, Size), let First = fn:min(Inst).

Decl pair(Inst, Other) descr [deferred()].
pair(Inst, Other) :- first_use(Function, _, _, Inst), first_use(Function, _, _, Other), :precedes(Inst, Other).

count("accesses", Count) :- plain(_, _, _, _) |> do fn:group_by(), let Count = fn:count().
count("known", Count) :- plain(Inst, _, _, _), !alloc.unknown(Inst, _) |> do fn:group_by(), let Count = fn:count().
count("one target", Count) :- plain(Inst, _, _, _), alloc.only(Inst, _, _) |> do fn:group_by(), let Count = fn:count().
count("pairs", Count) :- pair(_, _) |> do fn:group_by(), let Count = fn:count().
count("apart", Count) :- pair(Inst, Other), !alloc.may_overlap(Inst, Other) |> do fn:group_by(), let Count = fn:count().
