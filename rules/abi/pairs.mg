# Which type of the new build stands where one of the old build stood, and whether it is the same.
#
# A struct or union is the same if its name is. What has changed inside is a finding of its own.

Package abi!

pair(Old, New) :- kept(Before, After), symbol_type(Before, Old), symbol_type(After, New).
pair(OldInner, NewInner) :- pair(Old, New), source.kind(Old, Kind), source.kind(New, Kind), link(Old, Index, OldInner), link(New, Index, NewInner).
pair(OldInner, NewInner) :- compared(Old, New), trait_type(Old, Subject, OldInner), trait_type(New, Subject, NewInner).
pair(OldInner, NewInner) :- in_place_of(Old, New, Before, After), trait_type(Old, Before, OldInner), trait_type(New, After, NewInner).
pair(Old, New) :- wrapped(Type, _, _, _, _, Old, New), age(Type, /old).
pair(Old, New) :- wrapped(Type, _, _, _, _, New, Old), age(Type, /new).
pair(OldArgument, NewArgument) :-
  versions(Old, New), source.template_parameter(Old, Index, _, OldArgument), source.template_parameter(New, Index, _, NewArgument).
pair(Old, New) :- declared_only(Name), namesakes(Name, Old, New).
pair(Old, New) :- all_types(), namesakes(_, Old, New).

# What a type is built on. A function has its result at 0, and void has no row.
link(Pointer, 0, Type) :- source.pointee(Pointer, Type).
link(Array, 0, Leaf) :- extents(Array, _, Leaf).
link(Function, Index, Bare) :- source.kind(Function, "function"), md_ref(Function, "types", List), md_operand(List, Index, Type), source.bare(Type, Bare).
link(Pointer, Index, Bare) :-
  source.kind(Pointer, "member_pointer"), :list:at(["baseType", "extraData"], Index, Field), md_ref(Pointer, Field, Type), source.bare(Type, Bare).

# Two versions of one struct, union or enum.
versions(Old, New) :- pair(Old, New), composite(Old), outline(Old, Text), outline(New, Text), !another_enum(Old, New).

compared(Old, New) :- versions(Old, New), !source.opaque(Old), !source.opaque(New).

# An enum may change its name, but not all its constants with it.
Decl another_enum(Old, New) descr [deferred(), mode("+", "+")] bound [/metadata, /metadata].
another_enum(Old, New) :-
  source.kind(Old, "enum"), source.kind(New, "enum"), source.title(Old, Before), source.title(New, After), Before != After, !share_constant(Old, New).

Decl share_constant(Old, New) descr [deferred(), mode("+", "+")] bound [/metadata, /metadata].
share_constant(Old, New) :- source.enumerator(Old, Constant, _), source.enumerator(New, Constant, _).

# Another module may define a type that the module of an export only declares.
declared_only(Name) :- versions(Old, New), source.opaque(Old), source.title(New, Name).
declared_only(Name) :- versions(_, New), source.opaque(New), source.title(New, Name).
declared_only(Name) :- reached(Class), own_argument(Class, Name).

# Several files may define types of one name.
namesakes(Name, Old, New) :- definition(/old, Name, File, Old), definition(/new, Name, File, New).
namesakes(Name, Old, New) :- definition(/old, Name, _, Old), definition(/new, Name, _, New), !in_same_file(Name).

in_same_file(Name) :- definition(/old, Name, File, _), definition(/new, Name, File, _).

definition(Age, Name, File, First) :-
  composite(Type), !source.opaque(Type), source.title(Type, Name), !:string:contains(Name, "(anonymous)"), age(Type, Age),
  File = fn:if(fn:dbg.file_name(Type, Base), Base, "")
  |> do fn:group_by(Age, Name, File), let First = fn:min(Type).

# Two types that are not the same, and one thing that has changed. A pointer to void may come to name what it points to.
Decl change(Old, New, Text) descr [fundep([Old, New], [Text]), merge([Text], "min")] bound [/metadata, /metadata, /string].
change(Old, New, fn:string:concat(Before, " is now ", After)) :-
  pair(Old, New), outline(Old, Before), outline(New, After), Before != After,
  !enum_for_integer(Old, New), !enum_for_integer(New, Old).
change(Old, New, fn:string:concat(Before, " is now ", After)) :- pair(Old, New), another_enum(Old, New), source.title(Old, Before), source.title(New, After).
change(Old, New, fn:string:concat(Before, " is now void")) :-
  alike(Old, New), link(Old, Index, Inner), !link(New, Index, _), canonical(Inner, Before).
change(Old, New, fn:string:concat("void is now ", After)) :-
  alike(Old, New), link(New, Index, Inner), !link(Old, Index, _), !source.kind(Old, "pointer"), canonical(Inner, After).
change(Old, New, Text) :- alike(Old, New), link(Old, Index, OldInner), link(New, Index, NewInner), change(OldInner, NewInner, Text).
change(Old, New, fn:string:concat("'", Name, "' is now passed ", After)) :-
  alike(Old, New), source.kind(Old, "function"), link(Old, Index, OldClass), link(New, Index, NewClass),
  passed(OldClass, Before), passed(NewClass, After), Before != After, source.title(NewClass, Name).

Decl enum_for_integer(Enum, Integer) descr [deferred(), mode("+", "+")] bound [/metadata, /metadata].
enum_for_integer(Enum, Integer) :-
  source.kind(Enum, "enum"), source.kind(Integer, "scalar"), source.bits(Enum, Bits), source.bits(Integer, Bits),
  source.encoding(Integer, Encoding), :string:contains(Encoding, "signed").

alike(Old, New) :- pair(Old, New), outline(Old, Text), outline(New, Text).

# A class with a destructor or a copy constructor of its own is passed by its address.
passed(Class, "by value") :- md_keyword(Class, "flags", "DIFlagTypePassByValue").
passed(Class, "by address") :- md_keyword(Class, "flags", "DIFlagTypePassByReference").
