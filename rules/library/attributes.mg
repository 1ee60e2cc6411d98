# Models that LLVM's attributes and intrinsics give. Where a table has the function, it decides.

Package library!

Decl marks_lifetime(Function, Event, Index)
  descr [doc("An intrinsic that marks the /start or /end of the lifetime of its argument at Index, which depends on LLVM's version."),
         example("library.marks_lifetime(Function, /end, Index)")]
  bound [/function, /name, /number].
marks_lifetime(Function, Event, Index) :-
  :list:member(Event, [/start, /end]), :match_entry([/start: "llvm.lifetime.start", /end: "llvm.lifetime.end"], Event, Prefix),
  declaration(Function, Symbol), :string:starts_with(Symbol, Prefix), parameter_type(Function, Index, Type), type_kind(Type, "pointer").

allocation_kind(Function, Kind) :-
  attribute(Function, "function", "allockind", Kinds), global(Function, "function", _), !modelled(Function, _),
  :list:member(Kind, fn:string:split(fn:string:replace(Kinds, "\"", "", -1), ",")).

Decl allocation_family(Function, Family) descr [deferred(), mode("+", "-")].
allocation_family(Function, fn:if(fn:string_attribute(Function, "function", "alloc-family", Family), Family, "")).

allocates(Function, "return", Family) :- :list:member(Kind, ["alloc", "realloc"]), allocation_kind(Function, Kind), allocation_family(Function, Family).
zeroes(Function) :- allocation_kind(Function, "zeroed").
frees(Function, Index, Family) :- allocation_kind(Function, "free"), released(Function, Index), allocation_family(Function, Family).
resizes(Function, Index) :- allocation_kind(Function, "realloc"), released(Function, Index).
resizes(Function, Index) :- allocation_kind(Function, "realloc"), !released(Function, _), parameter_type(Function, Index, Type), type_kind(Type, "pointer").

Decl released(Function, Index) descr [deferred(), mode("+", "-")].
released(Function, Index) :- param(_, Function, Index), attribute(Function, Index, "allocptr", _).

allocation_size(Function, Factors) :-
  attribute_arg(Function, "function", "allocsize", _, Index), param(_, Function, Index), !modelled(Function, _)
  |> do fn:group_by(Function), let Factors = fn:collect(Index).

never_returns(Function) :- attribute(Function, "function", "noreturn", _), global(Function, "function", _).
