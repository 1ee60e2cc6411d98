# The small functions that the headers of GNU's C++ library call, and the virtual ones.

Package alloc!

# Those that throw copy their message. The rest only read their arguments, or have none that matter.
harmless(Function) :-
  declaration(Function, Symbol),
  :string:matches(Symbol, "^_Z(St[0-9]+__throw_|NSaIcE[CD][12]E|NSt8ios_base4Init[CD][12]E|St11_Hash_bytes|NSt6chrono3_V2[0-9]+\\w+_clock3nowE)").

rehashes(Call) :- declaration(Function, Symbol), :string:starts_with(Symbol, "_ZNKSt8__detail20_Prime_rehash_policy"), direct(Call, Function).

understood(Call) :- rehashes(Call).
overwritten(Policy) :- rehashes(Call), passes(Call, 0, Policy).

# The vtables and objects that streams and exceptions bring are full of the library's pointers.

lent(Global) :- library_table(Global).
initially(Global, 0, [/lent, Global], fn:endless()) :- library_table(Global).

# A virtual function of the library returns a place in its receiver, or in the library. That of a stream may do anything with its other arguments.

enters_library(Call, Hub, Target) :- lends_objects(), hub(Hub, Target, Signature), points(Target, /library, _), may_be_standard(Signature), hub_of(Call, Hub).

lends_objects() :- plain_streams().
lends_objects() :- plain_exceptions().

may_be_standard([Shape, Routes]) :- calls.signature(_, [Shape, Routes]), :list:member(Route, Routes), standard_route(Route).

Decl standard_route(Route) descr [deferred(), mode("+")].
standard_route(/any).
standard_route([/slot, _, Class]) :- :string:matches(fn:string:concat(Class), "^(/any$|std::)").

unknown_call(Call) :- enters_library(Call, _, _).
starts(Call, /leaked, Root) :-
  plain_streams(), enters_library(Call, _, _), passes(Call, Index, Argument), Index > 0, pointer.is_pointer(Argument), view(Argument, Root, _).
edge(Source, [/returned, Hub], fn:anywhere()) :- enters_library(Call, Hub, Target), pointer.is_pointer(Call), :list:member(Source, [Target, [/passed, Hub, 0]]).
