# What functions without a body do. One that no rule here describes is unknown code: all that
# it is given escapes, and what it returns is unknown.

Package alloc!

Decl allocator(Function)
  descr [doc("A function that returns new memory which holds no addresses, and keeps neither it nor its arguments. Each call is a heap allocation. It may have a body."),
         example("alloc.allocator(Function)"),
         open()]
  bound [/function].
allocator(Function) :- standard_allocator(Function, _).
allocator(Function) :- :list:member(Kind, ["alloc", "realloc"]), allocation_kind(Function, Kind).
allocator(Function) :- reallocator(Function, _).

Decl reallocator(Function, Index)
  descr [doc("An allocator whose result starts with the contents of the allocation that an argument points to."),
         example("alloc.reallocator(Function, Index)"),
         open()]
  bound [/function, /number].
reallocator(Function, 0) :-
  :list:member(Name, ["realloc", "reallocf", "reallocarray", "__rust_realloc"]), declaration(Function, Name).
reallocator(Function, Index) :- allocation_kind(Function, "realloc"), param(Param, Function, Index), pointer(Param).

Decl out_allocator(Function, Index)
  descr [doc("A function that stores the address of new memory through an argument, as posix_memalign does."),
         example("alloc.out_allocator(Function, Index)"),
         open()]
  bound [/function, /number].
out_allocator(Function, 0) :- declaration(Function, "posix_memalign").

Decl size_argument(Function, Index)
  descr [doc("An argument of an allocator that gives the size in bytes. Two are multiplied."),
         example("alloc.size_argument(Function, Index)"),
         open()]
  bound [/function, /number].
size_argument(Function, Index) :- standard_allocator(Function, Indices), :list:member(Index, Indices).
size_argument(Function, 2) :- declaration(Function, "posix_memalign").
size_argument(Function, Index) :- attribute_arg(Function, "function", "allocsize", _, Index), param(_, Function, Index).

Decl standard_allocator(Function, SizeArguments) descr [private()] bound [/function, /list].
standard_allocator(Function, Indices) :- declaration(Function, Name), :match_entry([
  "malloc": [0], "calloc": [0, 1], "realloc": [1], "reallocf": [1], "reallocarray": [1, 2], "valloc": [0], "pvalloc": [],
  "aligned_alloc": [1], "memalign": [1], "_aligned_malloc": [0], "strdup": [], "strndup": [], "__cxa_allocate_exception": [0],
  "__rust_alloc": [0], "__rust_alloc_zeroed": [0], "__rust_realloc": [3]], Name, Indices).
# Operator new and new[], aligned or nothrow, for the Itanium and Microsoft ABIs. Placement new allocates nothing.
standard_allocator(Function, [0]) :-
  declaration(Function, Name),
  :string:matches(Name, "^(_Zn[wa][jmy](St11align_val_t)?(RKSt9nothrow_t)?|[?][?](2|_U)@YAP(AXI|EAX_K)@Z)$").

Decl allocation_kind(Function, Kind) descr [private()] bound [/function, /string].
allocation_kind(Function, Kind) :-
  attribute(Function, "function", "allockind", Kinds), global(Function, "function", _),
  :list:member(Kind, ["alloc", "realloc", "free"]), :string:matches(Kinds, fn:string:concat("(^|[^a-z])", Kind)).

# allocsize alone gives the size of the result. It does not say that the function forgets it,
# so one with a body is read like any other.
Decl sizes_result(Function) descr [private()] bound [/function].
sizes_result(Function) :- attribute(Function, "function", "allocsize", _), declaration(Function, _), !allocator(Function).

Decl returns_new(Function) descr [private()] bound [/function].
returns_new(Function) :- allocator(Function).
returns_new(Function) :- sizes_result(Function).

Decl allocates(Function) descr [private()] bound [/function].
allocates(Function) :- returns_new(Function).
allocates(Function) :- out_allocator(Function, _).

Decl harmless(Function)
  descr [doc("A function without a body that does not keep, return, call or write through what it is given, such as strlen or free."),
         example("alloc.harmless(Function)"),
         open()]
  bound [/function].
harmless(Function) :- declaration(Function, Name), :list:member(Name, [
  "free", "_aligned_free", "__rust_dealloc", "__cxa_free_exception", "strlen", "strnlen", "strcmp", "strncmp",
  "strcasecmp", "strncasecmp", "strspn", "strcspn", "memcmp", "bcmp", "__assert_fail"]).
harmless(Function) :- declaration(Function, Name), :string:matches(Name, "^(_Zd[la]Pv|[?][?](3|_V)@YAXPE?AX)").
harmless(Function) :- allocation_kind(Function, "free"), declaration(Function, _).
harmless(Function) :- intrinsic(Function, Family), :list:member(Family, [
  "lifetime", "invariant", "assume", "prefetch", "objectsize", "is.constant", "va_end", "stackrestore", "var.annotation",
  "experimental.noalias", "fake.use", "type.test", "public.type.test"]).

# An intrinsic is of the families "masked", "masked.load" and so on.
Decl intrinsic(Function, Family) descr [private()] bound [/function, /string].
intrinsic(Function, fn:string:join(fn:list:slice(Words, 1, fn:plus(Last, 1)), ".")) :-
  declaration(Function, Name), :string:starts_with(Name, "llvm."), Words = fn:string:split(Name, "."),
  :list:at(Words, Last, _), Last > 0.

# Functions that other files have rules for, where they are called directly.
Decl model(Function, Model) descr [private()] bound [/function, /name].
model(Function, Model) :- intrinsic(Function, Family), :match_entry([
  "memcpy": /copy, "memmove": /copy, "memset": /fill, "va_start": /va_start, "va_copy": /va_copy,
  "masked.load": /load, "masked.expandload": /load, "vp.load": /load, "masked.gather": /gather, "vp.gather": /gather,
  "masked.store": /store, "masked.compressstore": /store, "vp.store": /store, "masked.scatter": /scatter, "vp.scatter": /scatter,
  "load.relative": /load_relative, "ptrmask": /mask, "threadlocal.address": /same, "launder": /same, "strip": /same,
  "ptr.annotation": /same, "ssa.copy": /same, "expect": /same], Family, Model).
model(Function, Model) :- declaration(Function, Name), :match_entry([
  "memcpy": /copy, "memmove": /copy, "__memcpy_chk": /copy, "__memmove_chk": /copy, "memset": /fill, "__memset_chk": /fill,
  "memchr": /search, "memrchr": /search, "strchr": /search, "strrchr": /search, "strstr": /search,
  "strpbrk": /search], Name, Model).

# An intrinsic that computes a number from its arguments alone.
Decl arithmetic(Function) descr [private()] bound [/function].
arithmetic(Function) :-
  intrinsic(Function, _), leaves_memory(Function), !model(Function, _), !harmless(Function),
  global_type(Function, Signature), type_element(Signature, Result), !has_pointer(Result).

Decl leaves_memory(Function) descr [private()] bound [/value].
leaves_memory(Function) :- attribute(Function, "function", "memory", "none").
leaves_memory(Function) :- attribute(Function, "function", "readnone", _).

Decl has_pointer(Type) descr [private()] bound [/type].
has_pointer(Type) :- type_kind(Type, "pointer").
has_pointer(Type) :- type_element(Type, Element), has_pointer(Element).
has_pointer(Type) :- type_field(Type, _, Field), has_pointer(Field).

# A call of it, direct or not, may run unknown code.
Decl opaque(Function) descr [private()] bound [/function].
opaque(Function) :-
  declaration(Function, _), !allocator(Function), !out_allocator(Function, _), !harmless(Function), !arithmetic(Function).
opaque(Function) :- foreign(Function), function(Function, _), !allocator(Function).

Decl direct(Call, Function) descr [private()] bound [/inst, /function].
direct(Call, Function) :- call_target(Call, Target), calls.denotes(Target, Function).

Decl models(Call, Model) descr [private()] bound [/inst, /name].
models(Call, Model) :- model(Function, Model), direct(Call, Function).
