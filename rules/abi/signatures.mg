# The symbols that a library offers, and their types.

Package abi!

Decl exported(Age, Symbol, Global) descr [private()] bound [/name, /string, /global].
exported(Age, Symbol, Global) :-
  defined(Global), global(Global, _, Symbol), age(Global, Age), !property(Global, "visibility", "hidden"),
  property(Global, "linkage", Linkage), !:list:member(Linkage, ["private", "internal", "appending", "available_externally"]).

Decl defined(Global) descr [private(), deferred()] bound [/global].
defined(Function) :- function(Function, _).
defined(Global) :- initializer(Global, _).

# A function's result, at index 0, and its parameters, as the source or the IR sees them.
Decl part(Function, View, Index, Text) descr [private()] bound [/global, /name, /number, /string].
part(Function, /source, Index, Text) :- source.signature(Function, Index, Type), canonical(Type, Text).
part(Function, /source, 0, "void") :-
  attachment(Function, "dbg", Node), md_ref(Node, "type", Type), md_ref(Type, "types", Parts), md_length(Parts, Length), Length > 0,
  !source.signature(Function, 0, _).
part(Function, /ir, 0, Text) :- function(Function, _), global_type(Function, Type), type_element(Type, Result), lowered(Result, Text).
part(Function, /ir, fn:plus(Index, 1), Text) :-
  function(Function, _), global_type(Function, Type), type_field(Type, Index, Param), lowered(Param, Text).
part(Function, /ir, fn:plus(Length, 1), "...") :- function(Function, _), global_type(Function, Type), flag(Type, "vararg"), type_length(Type, Length).

Decl prefix(Function, View, Next, Text, Separator) descr [private()] bound [/global, /name, /number, /string, /string].
prefix(Function, View, 1, fn:string:concat(Result, " ("), "") :- exported(_, _, Function), part(Function, View, 0, Result).
prefix(Function, View, fn:plus(Index, 1), fn:string:concat(Before, Separator, Text), ", ") :-
  prefix(Function, View, Index, Before, Separator), part(Function, View, Index, Text).

Decl signature(Global, View, Text) descr [private()] bound [/global, /name, /string].
signature(Function, View, fn:string:concat(Text, ")")) :- prefix(Function, View, End, Text, _), !part(Function, View, End, _).
signature(Global, /source, Text) :- source.global_variable(Global, Variable), source.variable_type(Variable, Type), canonical(Type, Text).
signature(Global, /ir, fn:string:concat(Bytes, " bytes")) :- global(Global, "variable", _), global_type(Global, Type), layout.size(Type, Bytes).
signature(Function, /convention, fn:string:concat(Convention)) :- function(Function, _), property(Function, "cc", Convention).
signature(Function, /convention, "ccc") :- function(Function, _), !property(Function, "cc", _).

Decl retyped(Global, View, Before, After) descr [private()] bound [/global, /name, /string, /string].
retyped(Global, View, Before, After) :-
  exported(/new, Symbol, Global), exported(/old, Symbol, Old), signature(Global, View, After), signature(Old, View, Before), Before != After.

Decl told(Global, Before, After) descr [private()] bound [/global, /string, /string].
told(Global, Before, After) :- retyped(Global, View, Before, After), View != /ir .
told(Global, Before, After) :- retyped(Global, /ir, Before, After), !retyped(Global, /source, _, _).

finding("abi-signature", Global, fn:string:concat("'", Name, "' was ", Before, ", and is ", After)) :-
  told(Global, Before, After), names.symbol(Global, Name).

# A mangled name changes with the parameters, so there a new signature is one symbol gone and
# another come. Inline functions come and go with their uses, and do not count.

Decl only_in(Age, Global, Name) descr [private()] bound [/name, /global, /string].
only_in(Age, Global, Name) :-
  exported(Age, Symbol, Global), other(Age, Other), !exported(Other, Symbol, _), builds.old(_),
  property(Global, "linkage", "external"), names.symbol(Global, Name).

Decl other(Age, Other) descr [private()] bound [/name, /name].
other(/new, /old).
other(/old, /new).

Decl stem(Age, Global, Name, Stem) descr [private()] bound [/name, /global, /string, /string].
stem(Age, Global, Name, Stem) :- only_in(Age, Global, Name), names.stem(Name, Stem).

Decl succeeds(Global, After, Before) descr [private()] bound [/global, /string, /string].
succeeds(Global, After, Before) :- stem(/new, Global, After, Stem), stem(/old, _, Before, Stem).

finding("abi-signature", Global, fn:string:concat("'", Before, "' is now '", After, "'")) :- succeeds(Global, After, Before), Before != After.

Decl first_module(Module) descr [private()] bound [/module].
first_module(Module) :- builds.new(Any) |> do fn:group_by(), let Module = fn:min(Any).

finding("abi-removed", Module, fn:string:concat("'", Name, "' is no longer defined")) :-
  only_in(/old, _, Name), !succeeds(_, _, Name), !only_in(/new, _, Name), first_module(Module).
