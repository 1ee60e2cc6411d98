# Intrinsics: how they may be used, and the signatures of the common ones. Any other is taken to be as it is declared.

Package verify!

# Name is without "llvm." and without the types that follow, as in "memcpy".
intrinsic(Function, Name) :-
  global(Function, "function", Symbol),
  :string:captures(Symbol, "^llvm\\.(.*?)(\\.(p\\d.*|(v|nxv)\\d+.*|[if]\\d+|bf16|ppcf128))*$", [Name, _, _, _]).

intrinsic_call(Call, Callee, Name) :- intrinsic(Callee, Name), call_target(Call, Callee), examined_call(Call).

flaw(Function, "an intrinsic cannot have a body") :- intrinsic(Function, _), function(Function, _).
conflict(User, Function, "an intrinsic has no address") :- intrinsic(Function, _), operand(User, Index, Function), Index >= 0, !bundle(User, _, _).
conflict(Global, Function, "an intrinsic has no address") :- intrinsic(Function, _), initializer(Global, Function).
flaw(Invoke, fn:string:concat("llvm.", Name, " cannot be invoked")) :-
  intrinsic_call(Invoke, _, Name), inst(Invoke, _, "invoke"), signature(Name, _, _), Name != "donothing".

unknown_word(Call, fn:string:concat("there is no intrinsic llvm.", Name)) :-
  intrinsic_call(Call, Callee, Name), !global_type(Callee, _), :list:at(fn:string:split(Name, "."), 0, Family), !family(Family).

# The first word of every intrinsic's name.
family(Word) :- signature(Name, _, _), :list:at(fn:string:split(Name, "."), 0, Word).
family(Word) :- among(Word, `
  aarch64 amdgcn arm bpf dx hexagon loongarch mips nvvm ppc r600 riscv s390 spv ve wasm x86 xcore
  addressofreturnaddress adjust alloc allow annotation arithmetic asan call callbr clear_cache clmul codeview convert coro dbg
  eh experimental fake frexp gcread gcroot gcwrite get hwasan icall init instrprof invariant launder load localaddress
  localescape localrecover loop masked matrix modf objc pcmarker preserve protected pseudoprobe ptr ptrauth public
  read_register read_volatile_register reloc reset sdiv seh set sincos sincospi smul sponentry ssa stackaddress stackguard
  stackprotector start stepvector strip structured swift test type udiv var vector vp write_register xray`).

# A word is a class of type or a type's own spelling. "same" is the type of the first parameter, and a star marks a constant.
signature(Name, Result, fn:list:slice(Words, 1, fn:list:len(Words))) :-
  signatures(Names, Types), among(Name, Names), Words = fn:string:split(Types, " "), :list:at(Words, 0, Result).

# The result comes first. Forms that LLVM upgrades have lines of their own.
signatures("memcpy memmove memcpy.inline", "void pointer pointer integer i1*").
signatures("memcpy memmove", "void pointer pointer integer i32 i1").
signatures("memset memset.inline", "void pointer i8 integer i1*").
signatures("memset", "void pointer i8 integer i32 i1").
signatures("lifetime.start lifetime.end", "void i64 pointer").
signatures("lifetime.start lifetime.end va_start va_end stackrestore", "void pointer").
signatures("va_copy", "void pointer same").
signatures("stacksave thread.pointer", "pointer").
signatures("trap debugtrap donothing sideeffect", "void").
signatures("ubsantrap", "void i8*").
signatures("assume", "void i1").
signatures("expect", "same integers same").
signatures("is.constant", "i1 any").
signatures("objectsize", "integer pointer i1* i1* i1*").
signatures("objectsize", "integer pointer i1 i1").
signatures("objectsize", "integer pointer i1").
signatures("prefetch", "void pointer i32* i32* i32*").
signatures("returnaddress frameaddress", "pointer i32*").
signatures("readcyclecounter readsteadycounter", "i64").
signatures("vscale", "integer").
signatures("threadlocal.address", "same pointer").
signatures("ptrmask", "same pointers integers").
signatures("eh.typeid.for", "i32 pointer").
signatures("experimental.noalias.scope.decl", "void any").
signatures("ctpop bswap bitreverse ctlz cttz", "same integers").
signatures("ctlz cttz abs", "same integers i1*").
signatures("smax smin umax umin sadd.sat uadd.sat ssub.sat usub.sat sshl.sat ushl.sat", "same integers same").
signatures("scmp ucmp", "integers integers same").
signatures("fshl fshr", "same integers same same").
signatures("sadd.with.overflow uadd.with.overflow ssub.with.overflow usub.with.overflow smul.with.overflow umul.with.overflow", "checked integers same").
signatures(`sqrt fabs floor ceil trunc rint nearbyint round roundeven canonicalize
           sin cos tan asin acos atan sinh cosh tanh exp exp2 exp10 log log2 log10`, "same floats").
signatures("pow atan2 copysign minnum maxnum minimum maximum minimumnum maximumnum", "same floats same").
signatures("fma fmuladd", "same floats same same").
signatures("powi ldexp", "same floats integers").
signatures("lround llround lrint llrint fptosi.sat fptoui.sat", "integers floats").
signatures("is.fpclass", "booleans floats i32*").

candidate(Call, Result, Parameters) :-
  intrinsic_call(Call, _, Name), signature(Name, Result, Parameters), has_arguments(Call, fn:list:len(Parameters)).

conflict(Call, Callee, fn:string:concat("llvm.", Name, " does not take this number of arguments")) :-
  intrinsic_call(Call, Callee, Name), signature(Name, _, _), !candidate(Call, _, _).
flaw(Call, fn:string:concat("argument ", Index, " of llvm.", Name, " cannot have the type ", Type)) :-
  candidate(Call, _, Parameters), :list:at(Parameters, Index, Word), operand_type(Call, Index, Type), !suits(Call, Word, Type), intrinsic_call(Call, _, Name).
flaw(Call, fn:string:concat("llvm.", Name, " cannot give ", Type, " here")) :-
  candidate(Call, Word, _), value_type(Call, Type), !suits(Call, Word, Type), intrinsic_call(Call, _, Name).

Decl suits(Call, Word, Type) descr [deferred(), mode("+", "+", "+")] bound [/inst, /string, /type].
suits(_, Word, Type) :- stands_for(Word, Type).
suits(Call, "same", Type) :- operand_type(Call, 0, First), !differ(First, Type).
suits(Call, "checked", Type) :-
  operand_type(Call, 0, First), type_field(Type, 0, First), type_field(Type, 1, Overflow), is(Overflow, /booleans), type_length(Type, 2).

stands_for(fn:string:replace(fn:string:concat(Class), "/", "", 1), Type) :- is(Type, Class).
stands_for("any", Type) :- type_kind(Type, _).
stands_for("void", Type) :- type_kind(Type, "void").
stands_for(fn:string:concat(Type, Star), Type) :- type_kind(Type, "integer"), :list:member(Star, ["", "*"]).

# Arguments that must be constant

immediate(Call, Index) :- candidate(Call, _, Parameters), :list:at(Parameters, Index, Word), :string:ends_with(Word, "*").
immediate(Call, Index) :-
  intrinsic_call(Call, Callee, Name), !signature(Name, _, _), attribute(Callee, Index, "immarg", _), Index != "function", Index != "return".

flaw(Call, fn:string:concat("argument ", Index, " of this intrinsic must be a number")) :-
  immediate(Call, Index), call_arg(Call, Index, Value), !constant(Value, "integer"), !constant(Value, "float"), !constant(Value, "splat").

# What particular intrinsics ask of their arguments

conflict(Call, Value, "a lifetime marker takes only an alloca or poison") :-
  among(Name, "lifetime.start lifetime.end"), intrinsic_call(Call, _, Name), has_arguments(Call, 1),
  call_arg(Call, 0, Value), !inst(Value, _, "alloca"), !constant(Value, "poison").
conflict(Call, Value, "llvm.threadlocal.address takes only a thread-local global") :-
  intrinsic_call(Call, _, "threadlocal.address"), call_arg(Call, 0, Value), !property(Value, "thread_local", _).
conflict(Call, Function, "llvm.va_start needs a function with variable arguments") :-
  intrinsic_call(Call, _, "va_start"), function_of(Call, Function), global_type(Function, Signature), !flag(Signature, "vararg").
flaw(Call, "llvm.bswap needs an even number of bytes") :-
  intrinsic_call(Call, _, "bswap"), value_type(Call, Type), lane_bits(Type, Bits), fn:mod(Bits, 16) != 0.
