# The keywords of instructions and constant expressions. The reader keeps any word, and LLVM does not.

Package verify!

allows(Opcode, Word) :- keywords(Opcodes, Words), among(Opcode, Opcodes), among(Word, Words).
allows(Opcode, Word) :- among(Opcode, "fadd fsub fmul fdiv frem fneg fcmp fptrunc fpext phi select call"), fast_math(Word).

keywords("add sub mul shl trunc", "nuw nsw").
keywords("udiv sdiv lshr ashr", "exact").
keywords("or", "disjoint").
keywords("zext uitofp", "nneg").
keywords("icmp", "samesign predicate").
keywords("fcmp", "predicate").
keywords("getelementptr", "inbounds nusw nuw inrange").
keywords("load store cmpxchg atomicrmw", "volatile align ordering syncscope").
keywords("load store", "atomic").
keywords("fence", "ordering syncscope").
keywords("cmpxchg", "weak failure_ordering").
keywords("atomicrmw", "operation").
keywords("alloca", "inalloca swifterror align addrspace").
keywords("landingpad", "cleanup catch filter").
keywords("call", "tail musttail notail").
keywords("call invoke callbr", "cc addrspace").

fast_math(Word) :- among(Word, "fast nnan ninf nsz arcp contract afn reassoc").

unknown_word(User, fn:string:concat(Opcode, " does not take ", Word)) :- examined(User, Opcode), flag(User, Word), !allows(Opcode, Word).
unknown_word(User, fn:string:concat(Opcode, " does not take ", Word)) :- examined(User, Opcode), property(User, Word, _), !allows(Opcode, Word).

flaw(Inst, fn:string:concat("fast-math flags need a floating-point result, not ", Type)) :-
  fast_math(Word), flag(Inst, Word), examined(Inst, Opcode), among(Opcode, "phi select call"), value_type(Inst, Type), !is(Type, /float_aggregate).

predicate("icmp", Word) :- among(Word, "eq ne ugt uge ult ule sgt sge slt sle").
predicate("fcmp", Word) :- among(Word, "false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true").

flaw(User, fn:string:concat(Opcode, " has no predicate ", Word)) :-
  among(Opcode, "icmp fcmp"), examined(User, Opcode), property(User, "predicate", Word), !predicate(Opcode, Word).

flaw(Owner, fn:string:concat("an alignment must be a power of two up to 2^32, not ", Bytes)) :-
  examined_owner(Owner), property(Owner, "align", Bytes), !alignment(Bytes).

alignment(fn:shift:left(1, Exponent)) :- :range(0, 33, Exponent).

# Other conventions have their target's name before an underscore, or a number.
unknown_word(Owner, fn:string:concat("there is no calling convention ", Name)) :-
  property(Owner, "cc", Name), examined_owner(Owner), :string:matches(Name, "^[a-z]+$"),
  !among(Name, "ccc fastcc coldcc tailcc anyregcc swiftcc swifttailcc ghccc hhvmcc graalcc").
