# LLVM 3.7 has the low 15 bits of DIFlags. Of DISPFlags it has the low 5, as fields of their own.
# Either may be written as names, numbers or both.

Package dxil!

Decl old_bits(Mask) descr [constant(32767)].

Decl flags(Node, Names)
  descr [doc("The flags that LLVM 3.7 has, of a node whose flags: field it cannot read as it is. Names may be empty."),
         example("dxil.flags(Node, Names)")]
  bound [/metadata, /list].
flags(Node, Names) :- unreadable_flags(Node), flag_bits(Node, "flags", Bits), spelled(fn:bit:and(Bits, fn:old_bits()), 0, Names).

unreadable_flags(Node) :- md_keyword(Node, "flags", Word), !old_flag(Word, _).
unreadable_flags(Node) :- md_number(Node, "flags", Bits), Bits > fn:old_bits().

old_flag(fn:string:concat("DIFlag", Name), fn:plus(Index, 1)) :- :list:at(["Private", "Protected", "Public"], Index, Name).
old_flag(fn:string:concat("DIFlag", Name), fn:shift:left(4, Index)) :- :list:at([
  "FwdDecl", "AppleBlock", "BlockByrefStruct", "Virtual", "Artificial", "Explicit", "Prototyped", "ObjcClassComplete",
  "ObjectPointer", "Vector", "StaticMember", "LValueReference", "RValueReference"], Index, Name).

flag_value(Name, Bits) :- old_flag(Name, Bits).
flag_value("DIFlagReservedBit4", 16).
flag_value("DIFlagIndirectVirtualBase", 36).
flag_value(fn:string:concat("DISPFlag", Name), fn:shift:left(1, Index)) :-
  :list:at(["Virtual", "PureVirtual", "LocalToUnit", "Definition", "Optimized"], Index, Name).

Decl flag_term(Node, Field, Bits) descr [deferred(), mode("+", "+", "-")] bound [/metadata, /string, /number].
flag_term(Node, Field, Bits) :- md_number(Node, Field, Bits).
flag_term(Node, Field, Bits) :- md_keyword(Node, Field, Word), flag_value(Word, Bits).
flag_term(Node, Field, Bits) :- md_keyword(Node, Field, Word), :string:to_number(Word, Bits).
flag_term(Node, Field, 0) :- md_keyword(Node, Field, _).

Decl either(Left, Right, Both) descr [deferred(), mode("+", "+", "-")] bound [/number, /number, /number].
either(Left, Right, fn:bit:or(Left, Right)).

Decl flag_bits(Node, Field, Bits) descr [fundep([Node, Field], [Bits]), merge([Bits], "either")] bound [/metadata, /string, /number].
flag_bits(Node, "flags", Bits) :- unreadable_flags(Node), flag_term(Node, "flags", Bits).
flag_bits(Node, "spFlags", Bits) :- md_node(Node, "DISubprogram"), flag_term(Node, "spFlags", Bits).

# Names spell Bits but for the Rest, from the lowest flag up.
spelled(Masked, Masked, []) :- flag_bits(_, "flags", Bits), Masked = fn:bit:and(Bits, fn:old_bits()).
spelled(Bits, fn:minus(Rest, Flag), fn:list:append(Names, Name)) :- spelled(Bits, Rest, Names), lowest_flag(Rest, Flag), old_flag(Name, Flag).

# The low two bits are one number, the accessibility.
Decl lowest_flag(Bits, Flag) descr [deferred(), mode("+", "-")] bound [/number, /number].
lowest_flag(Bits, fn:if(fn:ne(Access, 0), Access, fn:bit:and(Bits, fn:minus(0, Bits)))) :- Access = fn:bit:and(Bits, 3).

Decl subprogram_field(Subprogram, Field, Word)
  descr [doc("The isLocal, isDefinition and isOptimized of a subprogram, and any virtuality that its spFlags give."),
         example(`dxil.subprogram_field(Subprogram, "isLocal", "true")`)]
  bound [/metadata, /string, /string].
subprogram_field(Subprogram, Field, Word) :-
  flag_bits(Subprogram, "spFlags", Bits), subprogram_flag(Field, Mask, Value, Word), fn:bit:and(Bits, Mask) = Value.
subprogram_field(Subprogram, Field, fn:if(fn:md_keyword(Subprogram, Field, Word), Word, fn:eq(Field, "isDefinition"), "true", "false")) :-
  md_node(Subprogram, "DISubprogram"), !flag_bits(Subprogram, "spFlags", _), switch(Field, _).

Decl subprogram_flag(Field, Mask, Value, Word) bound [/string, /number, /number, /string].
subprogram_flag("virtuality", 3, 1, "DW_VIRTUALITY_virtual").
subprogram_flag("virtuality", 3, 2, "DW_VIRTUALITY_pure_virtual").
subprogram_flag(Field, Bit, Bit, "true") :- switch(Field, Bit).
subprogram_flag(Field, Bit, 0, "false") :- switch(Field, Bit).

switch(Field, fn:shift:left(4, Index)) :- :list:at(["isLocal", "isDefinition", "isOptimized"], Index, Field).
