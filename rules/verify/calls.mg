# Calls against signatures. With opaque pointers a call may differ from the function that it calls: that is
# undefined if it runs, but valid. It must agree with a type that it spells out, an intrinsic, and a typed pointer.

Package verify!

conflict(Call, Target, fn:string:concat("only a pointer can be called, not ", Type)) :-
  examined_call(Call), call_target(Call, Target), value_type(Target, Type), !is(Type, /pointer).
flaw(User, "inline assembly can only be called") :- constant(Assembly, "asm"), operand(User, Index, Assembly), Index >= 0.
flaw(Call, fn:string:concat("an argument cannot have the type ", Type)) :-
  examined_call(Call), operand_type(Call, _, Type), !is(Type, /value).

# The signature that a call must have, and what says so.
bound_to(Call, Signature, Call) :- examined_call(Call), type_operand(Call, Signature).
bound_to(Call, Signature, Callee) :- intrinsic_call(Call, Callee, _), global_type(Callee, Signature).
bound_to(Call, Signature, Target) :-
  pointee(Pointer, Signature), examined_call(Call), call_target(Call, Target), value_type(Target, Pointer).

conflict(Call, Source, fn:string:concat("argument ", Index, " of ", Signature, " must be ", Expected, ", not ", Type)) :-
  bound_to(Call, Signature, Source), type_field(Signature, Index, Expected), !type_kind(Expected, "metadata"),
  argument_type(Call, Index, Type), differ(Expected, Type).
conflict(Call, Source, fn:string:concat("too few arguments for ", Signature)) :- bound_to(Call, Signature, Source), too_few(Call, Signature).
conflict(Call, Source, fn:string:concat("too many arguments for ", Signature)) :- bound_to(Call, Signature, Source), too_many(Call, Signature).
conflict(Call, Source, fn:string:concat("a call of ", Signature, " cannot give ", Type)) :-
  bound_to(Call, Signature, Source), type_element(Signature, Result), value_type(Call, Type), differ(Result, Type).
conflict(Call, Source, fn:string:concat("this call must spell out the type ", Signature)) :-
  bound_to(Call, Signature, Source), flag(Signature, "vararg"), !type_operand(Call, _).
conflict(Call, Source, fn:string:concat("the callee has the type ", Signature, ", not ", Written)) :-
  bound_to(Call, Signature, Source), type_operand(Call, Written), differ(Signature, Written).
conflict(Call, Source, fn:string:concat("a pointer to ", Type, " cannot be called")) :- bound_to(Call, Type, Source), !type_kind(Type, "function").

Decl too_few(Call, Signature) descr [deferred(), mode("+", "+")].
too_few(Call, Signature) :- type_field(Signature, Index, _), !call_arg(Call, Index, _).

Decl too_many(Call, Signature) descr [deferred(), mode("+", "+")].
too_many(Call, Signature) :- type_length(Signature, Count), call_arg(Call, Count, _), !flag(Signature, "vararg").

Decl argument_type(Call, Index, Type) descr [deferred()] bound [/inst, /number, /type].
argument_type(Call, Index, Type) :- call_arg(Call, Index, _), operand_type(Call, Index, Type).

flaw(Call, fn:string:concat("only an intrinsic takes or gives ", Type)) :-
  type_kind(Type, Kind), among(Kind, "metadata token"), passes(Call, Type), examined_call(Call), !intrinsic_call(Call, _, _).

Decl passes(Call, Type) descr [deferred()] bound [/inst, /type].
passes(Call, Type) :- argument_type(Call, _, Type).
passes(Call, Type) :- value_type(Call, Type), call_target(Call, _).

# A call that must be a tail call

must_tail(Call, Caller) :- flag(Call, "musttail"), inst(Call, Block, _), examined_block(Block, Caller).

flaw(Call, "a musttail call must be followed by a ret of its result") :- must_tail(Call, _), !returns_at_once(Call).
conflict(Call, Caller, "a musttail call must have the calling convention of its caller") :-
  must_tail(Call, Caller), convention(Call, Name), !convention(Caller, Name).
conflict(Call, Caller, "a musttail call must have the parameters of its caller") :-
  must_tail(Call, Caller), convention(Call, Name), !among(Name, "tailcc swifttailcc"), !intrinsic_call(Call, _, _),
  global_type(Caller, Signature), departs_from(Call, Signature).

returns_at_once(Call) :- must_tail(Call, _), returned_next(Call).
returns_at_once(Call) :- must_tail(Call, _), next_inst(Call, Cast), inst(Cast, _, "bitcast"), operand(Cast, 0, Call), returned_next(Cast).

Decl returned_next(Inst) descr [deferred(), mode("+")] bound [/inst].
returned_next(Inst) :- next_inst(Inst, Return), inst(Return, _, "ret"), operand(Return, 0, Inst).
returned_next(Inst) :- next_inst(Inst, Return), inst(Return, _, "ret"), value_type(Inst, Type), returned(Return, Type), type_kind(Type, "void").
returned_next(Inst) :- next_inst(Inst, Return), inst(Return, _, "ret"), operand(Return, 0, Value), constant(Value, Kind), among(Kind, "undef poison").

Decl convention(Owner, Name) descr [deferred(), mode("+", "-")] bound [fn:Union(/inst, /global), /string].
convention(Owner, fn:if(fn:property(Owner, "cc", Name), Name, "ccc")).

Decl departs_from(Call, Signature) descr [deferred(), mode("+", "+")] bound [/inst, /type].
departs_from(Call, Signature) :- too_few(Call, Signature).
departs_from(Call, Signature) :- too_many(Call, Signature).
departs_from(Call, Signature) :- type_field(Signature, Index, Expected), argument_type(Call, Index, Type), Type != Expected, !is(Type, /pointer).

# Inline assembly takes an argument for each input and each output to memory, and gives the other outputs.

constraint(Call, Position, Text) :-
  assembly_call(Call, Constraints), :list:at(fn:string:split(Constraints, ","), Position, Text), Text != "".

assembly_call(Call, Constraints) :- constant(Assembly, "asm"), call_target(Call, Assembly), examined_call(Call), property(Assembly, "constraints", Constraints).

assembly_inputs(Call, Count) :- constraint(Call, _, Text), :string:matches(Text, "^(=\\*|[^=~!])") |> do fn:group_by(Call), let Count = fn:count().

flaw(Call, fn:string:concat("the constraints of this assembly call for ", Count, " arguments")) :-
  assembly_inputs(Call, Count), !has_arguments(Call, Count).
flaw(Call, "the constraints of this assembly call for no arguments") :- assembly_call(Call, _), call_arg(Call, 0, _), !assembly_inputs(Call, _).
flaw(Call, "assembly with an output must have a result") :- assembly_output(Call), value_type(Call, Type), type_kind(Type, "void").
flaw(Call, "assembly without an output has no result") :- assembly_call(Call, _), !assembly_output(Call), value_type(Call, Type), !type_kind(Type, "void").

assembly_output(Call) :- constraint(Call, _, Text), :string:matches(Text, "^=[^*]").

Decl has_arguments(Call, Count) descr [deferred(), mode("+", "+")] bound [/inst, /number].
has_arguments(Call, 0) :- !call_arg(Call, 0, _).
has_arguments(Call, Count) :- call_arg(Call, fn:minus(Count, 1), _), !call_arg(Call, Count, _).
