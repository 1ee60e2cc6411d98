# The symbols that a library offers, and those that it no longer does.

Package abi!

# Of the copies of an inline function, the first stands for all.
exported(Age, Symbol, First) :-
  linkable(Global), !concealed(Global), global(Global, _, Symbol), age(Global, Age) |> do fn:group_by(Age, Symbol), let First = fn:min(Global).

linkable(Global) :- linkage.emitted(Global), !linkage.internal(Global), !property(Global, "linkage", "appending").

concealed(Global) :- property(Global, "visibility", "hidden"), !hidden().
concealed(Global) :- linkable(Global), dll(), !property(Global, "dll_storage", "dllexport"), !hidden().

# A DLL exports only what it marks.
dll() :- property(Global, "dll_storage", "dllexport"), age(Global, /old).

kept(Old, New) :- exported(/old, Symbol, Old), exported(/new, Symbol, New).

# What a symbol stands for. Both builds are in one database, in which an alias may have been linked to the other's definition.
body(Global, Global) :- exported(_, _, Global), !global(Global, "alias", _).
body(Alias, Body) :- aliased(Alias, Body), exported(_, _, Alias), !global(Body, "alias", _).

aliased(Alias, Target) :-
  global(Alias, "alias", _), initializer(Alias, Linked), global(Linked, _, Symbol), global(Target, _, Symbol), module_of(Alias, Module),
  module_of(Target, Module).
aliased(Alias, Target) :- aliased(Alias, Middle), aliased(Middle, Target).

# A mangled name changes with the parameters, so there a new signature is one symbol gone and
# another come. Inline functions come and go with their uses, and do not count.

only_in(Age, Global, Name) :-
  exported(Age, Symbol, Global), other(Age, Other), !exported(Other, Symbol, _), !assembled(Other, Symbol), builds.old(_),
  property(Global, "linkage", Linkage), :list:member(Linkage, ["external", "weak", "weak_odr", "common"]), names.symbol(Global, Name).

other(/new, /old).
other(/old, /new).

stem(Age, Global, Name, Stem) :- only_in(Age, Global, Name), names.stem(Name, Stem).

succeeds(Global, After, Before) :- stem(/new, Global, After, Stem), stem(/old, _, Before, Stem), Before != After.

finding("abi-signature", Global, fn:string:concat("'", Before, "' is now '", After, "'")) :- succeeds(Global, After, Before).

first_module(Module) :- builds.new(Any) |> do fn:group_by(), let Module = fn:min(Any).

finding("abi-removed", Module, fn:string:concat("'", Name, "' is no longer defined")) :-
  only_in(/old, _, Name), !succeeds(_, _, Name), first_module(Module).
