# Little but debug info and TBAA shows that bytes are an integer, so without both most conflicts stay hidden.

Package conflicts!

accesses_memory(Module) :-
  :list:member(Opcode, ["load", "store"]), inst(_, Block, Opcode), block(Block, Function),
  !property(Function, "linkage", "available_externally"), module_of(Function, Module).

has_tbaa(Module) :- attachment(Inst, "tbaa", _), module_of(Inst, Module).

finding.unseen(Module, "it has neither debug info for types nor TBAA, so conflicts between types cannot be seen; compile with -g") :-
  source.first_undescribed(Module, _), accesses_memory(Module), !has_tbaa(Module).
