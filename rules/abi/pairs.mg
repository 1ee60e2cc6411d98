# Which type of the new build stands where one of the old build stood, and whether it is the same.
#
# A struct, union or enum is the same if its name is. What has changed inside is a finding of its own.

Package abi!

Decl pair(Old, New) descr [private()] bound [/metadata, /metadata].
pair(Old, New) :- kept(Before, After), symbol_type(Before, Old), symbol_type(After, New).
pair(OldInner, NewInner) :- pair(Old, New), source.kind(Old, Kind), source.kind(New, Kind), link(Old, Index, OldInner), link(New, Index, NewInner).
pair(OldInner, NewInner) :- compared(Old, New), trait_type(Old, Subject, OldInner), trait_type(New, Subject, NewInner).
pair(OldInner, NewInner) :- in_place_of(Old, New, Before, After), trait_type(Old, Before, OldInner), trait_type(New, After, NewInner).
pair(Old, New) :- declared_only(Name), namesakes(Name, Old, New).
pair(Old, New) :- all_types(), namesakes(_, Old, New).

# What a type is built on. A function has its result at 0, and void has no row.
Decl link(Type, Index, Inner) descr [private()] bound [/metadata, /number, /metadata].
link(Pointer, 0, Type) :- source.pointee(Pointer, Type).
link(Array, 0, Leaf) :- extents(Array, _, Leaf).
link(Function, Index, Bare) :- source.kind(Function, "function"), md_ref(Function, "types", List), md_operand(List, Index, Type), source.bare(Type, Bare).
link(Pointer, Index, Bare) :-
  source.kind(Pointer, "member_pointer"), :list:at(["baseType", "extraData"], Index, Field), md_ref(Pointer, Field, Type), source.bare(Type, Bare).

# Two versions of one struct, union or enum.
Decl versions(Old, New) descr [private()] bound [/metadata, /metadata].
versions(Old, New) :- pair(Old, New), composite(Old), outline(Old, Text), outline(New, Text), !another_typedef(Old, New).

Decl compared(Old, New) descr [private()] bound [/metadata, /metadata].
compared(Old, New) :- versions(Old, New), !source.opaque(Old), !source.opaque(New).

# Anonymous types go by their typedefs. A new name is just that, unless the old one is still in use.
Decl another_typedef(Old, New) descr [private(), deferred(), mode("+", "+")] bound [/metadata, /metadata].
another_typedef(Old, New) :- source.title(Old, Before), source.title(New, After), Before != After, typedef_name(/new, Before).

Decl typedef_name(Age, Name) descr [private()] bound [/name, /string].
typedef_name(Age, Name) :-
  md_keyword(Typedef, "tag", "DW_TAG_typedef"), source.bare(Typedef, Type), source.title(Type, Name), source.qualified_name(Typedef, Name), age(Type, Age).

# Another module may define a type that the module of an export only declares.
Decl declared_only(Name) descr [private()] bound [/string].
declared_only(Name) :- versions(Old, New), source.opaque(Old), source.title(New, Name).
declared_only(Name) :- versions(_, New), source.opaque(New), source.title(New, Name).

# Several files may define types of one name.
Decl namesakes(Name, Old, New) descr [private()] bound [/string, /metadata, /metadata].
namesakes(Name, Old, New) :- definition(/old, Name, File, Old), definition(/new, Name, File, New).
namesakes(Name, Old, New) :- definition(/old, Name, _, Old), definition(/new, Name, _, New), !in_same_file(Name).

Decl in_same_file(Name) descr [private()] bound [/string].
in_same_file(Name) :- definition(/old, Name, File, _), definition(/new, Name, File, _).

Decl definition(Age, Name, File, Type) descr [private()] bound [/name, /string, /string, /metadata].
definition(Age, Name, File, First) :-
  composite(Type), !source.opaque(Type), source.title(Type, Name), !:string:contains(Name, "(anonymous)"), age(Type, Age), file_name(Type, File)
  |> do fn:group_by(Age, Name, File), let First = fn:min(Type).

Decl file_name(Type, Name) descr [private(), deferred(), mode("+", "-")] bound [/metadata, /string].
file_name(Type, Name) :- dbg.file_name(Type, Name).
file_name(Type, "") :- !md_ref(Type, "file", _).

# Two types that are not the same, and one thing that has changed. A pointer to void may come to name what it points to.
Decl change(Old, New, Text) descr [private(), fundep([Old, New], [Text]), merge([Text], "min")] bound [/metadata, /metadata, /string].
change(Old, New, fn:string:concat(Before, " is now ", After)) :- pair(Old, New), outline(Old, Before), outline(New, After), Before != After.
change(Old, New, fn:string:concat(Before, " is now ", After)) :- pair(Old, New), another_typedef(Old, New), source.title(Old, Before), source.title(New, After).
change(Old, New, fn:string:concat(Before, " is now void")) :-
  alike(Old, New), link(Old, Index, Inner), !link(New, Index, _), canonical(Inner, Before).
change(Old, New, fn:string:concat("void is now ", After)) :-
  alike(Old, New), link(New, Index, Inner), !link(Old, Index, _), !source.kind(Old, "pointer"), canonical(Inner, After).
change(Old, New, Text) :- alike(Old, New), link(Old, Index, OldInner), link(New, Index, NewInner), change(OldInner, NewInner, Text).
change(Old, New, fn:string:concat("'", Name, "' is now passed ", After)) :-
  alike(Old, New), source.kind(Old, "function"), link(Old, Index, OldClass), link(New, Index, NewClass),
  passed(OldClass, Before), passed(NewClass, After), Before != After, source.title(NewClass, Name).

Decl alike(Old, New) descr [private()] bound [/metadata, /metadata].
alike(Old, New) :- pair(Old, New), outline(Old, Text), outline(New, Text).

# A class with a destructor or a copy constructor of its own is passed by its address.
Decl passed(Class, Manner) descr [private()] bound [/metadata, /string].
passed(Class, "by value") :- md_keyword(Class, "flags", "DIFlagTypePassByValue").
passed(Class, "by address") :- md_keyword(Class, "flags", "DIFlagTypePassByReference").
