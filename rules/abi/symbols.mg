# The symbols that a library offers, and those that it no longer does.

Package abi!

# Of the copies of an inline function, the first stands for all.
Decl exported(Age, Symbol, Global) descr [private()] bound [/name, /string, /global].
exported(Age, Symbol, First) :-
  linkable(Global), !concealed(Global), global(Global, _, Symbol), age(Global, Age) |> do fn:group_by(Age, Symbol), let First = fn:min(Global).

Decl linkable(Global) descr [private()] bound [/global].
linkable(Global) :-
  defined(Global), property(Global, "linkage", Linkage), !:list:member(Linkage, ["private", "internal", "appending", "available_externally"]).

Decl defined(Global) descr [private(), deferred()] bound [/global].
defined(Function) :- function(Function, _).
defined(Global) :- initializer(Global, _).

Decl concealed(Global) descr [private()] bound [/global].
concealed(Global) :- property(Global, "visibility", "hidden"), !hidden().
concealed(Global) :- linkable(Global), dll(), !property(Global, "dll_storage", "dllexport"), !hidden().

# A DLL exports only what it marks.
Decl dll() descr [private()].
dll() :- property(Global, "dll_storage", "dllexport"), age(Global, /old).

Decl kept(Old, New) descr [private()] bound [/global, /global].
kept(Old, New) :- exported(/old, Symbol, Old), exported(/new, Symbol, New).

# What a symbol stands for. Both builds are in one database, in which an alias may have been linked to the other's definition.
Decl body(Global, Body) descr [private()] bound [/global, /global].
body(Global, Global) :- exported(_, _, Global), !global(Global, "alias", _).
body(Alias, Body) :- aliased(Alias, Body), exported(_, _, Alias), !global(Body, "alias", _).

Decl aliased(Alias, Target) descr [private()] bound [/global, /global].
aliased(Alias, Target) :-
  global(Alias, "alias", _), initializer(Alias, Linked), global(Linked, _, Symbol), global(Target, _, Symbol), module_of(Alias, Module), module_of(Target, Module).
aliased(Alias, Target) :- aliased(Alias, Middle), aliased(Middle, Target).

# A mangled name changes with the parameters, so there a new signature is one symbol gone and
# another come. Inline functions come and go with their uses, and do not count.

Decl only_in(Age, Global, Name) descr [private()] bound [/name, /global, /string].
only_in(Age, Global, Name) :-
  exported(Age, Symbol, Global), other(Age, Other), !exported(Other, Symbol, _), builds.old(_),
  property(Global, "linkage", Linkage), :list:member(Linkage, ["external", "weak", "weak_odr", "common"]), names.symbol(Global, Name).

Decl other(Age, Other) descr [private()] bound [/name, /name].
other(/new, /old).
other(/old, /new).

Decl stem(Age, Global, Name, Stem) descr [private()] bound [/name, /global, /string, /string].
stem(Age, Global, Name, Stem) :- only_in(Age, Global, Name), names.stem(Name, Stem).

Decl succeeds(Global, After, Before) descr [private()] bound [/global, /string, /string].
succeeds(Global, After, Before) :- stem(/new, Global, After, Stem), stem(/old, _, Before, Stem), Before != After.

finding("abi-signature", Global, fn:string:concat("'", Before, "' is now '", After, "'")) :- succeeds(Global, After, Before).

Decl first_module(Module) descr [private()] bound [/module].
first_module(Module) :- builds.new(Any) |> do fn:group_by(), let Module = fn:min(Any).

finding("abi-removed", Module, fn:string:concat("'", Name, "' is no longer defined")) :-
  only_in(/old, _, Name), !succeeds(_, _, Name), first_module(Module).
