# A constant must have the form and the parts that its type calls for.

Package verify!

fits(Kind, "pointer") :- among(Kind, "null blockaddress dso_local_equivalent no_cfi ptrauth").
fits("none", "token").
fits("string", "array").
fits("splat", "vector").
fits("aggregate", TypeKind) :- among(TypeKind, "struct array vector").
fits(Kind, TypeKind) :-
  among(Kind, "undef poison zeroinitializer"), type_kind(_, TypeKind), !among(TypeKind, "void function label metadata").

flaw(Constant, fn:string:concat(Type, " has no constant of the kind ", Kind)) :-
  constant(Constant, Kind), !among(Kind, "integer float expression asm"), value_type(Constant, Type), type_kind(Type, TypeKind), !fits(Kind, TypeKind).

flaw(String, fn:string:concat("a string of ", Length, " bytes does not have the type ", Type)) :-
  string_value(String, Text), Length = fn:string:len(Text), value_type(String, Type), fn:string:concat(Type) != fn:string:concat("[", Length, " x i8]").

aggregate(Constant, Type) :- constant(Constant, "aggregate"), value_type(Constant, Type).

flaw(Constant, fn:string:concat("a constant of the type ", Type, " needs ", Length, " elements")) :-
  aggregate(Constant, Type), type_length(Type, Length), !has_operands(Constant, Length).
flaw(Constant, fn:string:concat("element ", Index, " of ", Type, " must be ", Part, ", not ", Written)) :-
  constant(Constant, Kind), among(Kind, "aggregate splat"), value_type(Constant, Type),
  operand_type(Constant, Index, Written), part(Type, Index, Part), differ(Part, Written).
flaw(Constant, fn:string:concat("a constant of the type ", Type, " starts with ", Bracket)) :-
  aggregate(Constant, Type), opening(Type, Bracket), !:string:starts_with(fn:string:concat(Constant), fn:string:concat(Type, " ", Bracket)).

Decl has_operands(User, Count) descr [deferred(), mode("+", "+")] bound [/value, /number].
has_operands(User, 0) :- !operand(User, 0, _).
has_operands(User, Count) :- operand(User, fn:minus(Count, 1), _), !operand(User, Count, _).

Decl opening(Type, Bracket) descr [deferred(), mode("+", "-")] bound [/type, /string].
opening(Type, "[") :- type_kind(Type, "array").
opening(Type, "<") :- type_kind(Type, "vector").
opening(Type, fn:if(fn:flag(Type, "packed"), "<{", "{")) :- type_kind(Type, "struct").

flaw(Constant, "the entry block has no address") :- block_address(Constant, Block), entry_block(_, Block).

unknown_word(User, "a floating-point constant must be exact in its type, so write the bits of the nearest value, such as 0x3FB99999A0000000") :-
  rounded_float(User, _).
