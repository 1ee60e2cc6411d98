# Where an object starts and ends. Either may be unknown.

Package faults!

# The size that a message gives.
Decl size(Object, Bytes) descr [private()] bound [/value, /number].
size(Slot, Bytes) :- layout.alloca_size(Slot, Bytes).
size(Call, Bytes) :- requested(Call, Bytes).
size(Global, Bytes) :- bounded(Global), global_type(Global, Type), layout.size(Type, Bytes), Bytes > 0.

# The first offset that may be accessed, and the first that may not.
Decl starts(Object, Offset) descr [private(), deferred(), mode("+", "-")] bound [/value, /number].
starts(Object, 0) :- !allocation(Object, _).
starts(Call, 0) :- allocation(Call, Allocator), standard_allocator(Allocator).
starts(Call, fn:minus(0, Bytes)) :- allocation(Call, Wrapper), header(Wrapper, Bytes).

Decl ends(Object, Offset) descr [private(), deferred(), mode("+", "-")] bound [/value, /number].
ends(Object, Bytes) :- size(Object, Bytes), !wrapped(Object, _).
ends(Call, Offset) :- room(Call, Offset).

# A global whose type tells its size. The linker may replace a weak one or gather a section into
# a table, and a declared struct may go on in a flexible array.
Decl bounded(Global) descr [private()] bound [/global].
bounded(Global) :-
  global(Global, "variable", _), initializer(Global, _), !section(Global, _), property(Global, "linkage", Linkage),
  :list:member(Linkage, ["external", "internal", "private", "linkonce_odr", "weak_odr"]).
bounded(Global) :-
  global(Global, "variable", _), !initializer(Global, _), !section(Global, _), global_type(Global, Type),
  type_kind(Type, "array"), type_length(Type, Length), Length > 1,
  global(Global, _, Name), !:string:matches(Name, "^(__start_|__stop_|\x01?section[$])").

Decl section(Global, Name) descr [private(), deferred(), mode("+", "-")] bound [/global, fn:Union(/number, /string)].
section(Global, Name) :- property(Global, "section", Name).
section(Global, Name) :- :list:member(Pragma, ["bss-section", "data-section", "rodata-section", "relro-section"]), string_attribute(Global, _, Pragma, Name).

# A constant may be placed in a section that can be written.
Decl read_only(Global) descr [private(), deferred(), mode("+")] bound [/value].
read_only(Global) :- flag(Global, "constant"), !in_writable_section(Global).

Decl in_writable_section(Global) descr [private()] bound [/global].
in_writable_section(Global) :- global(Global, "variable", _), section(Global, Name), :string:matches(Name, "^([.]s?(data|bss|noinit)($|[.][^r])|__DATA,)").

# Allocations. The attribute allocsize tells how much was asked for, and nothing of the bytes before.

Decl allocation(Call, Allocator) descr [private()] bound [/inst, /function].
allocation(Call, Allocator) :- attribute(Allocator, "function", "allocsize", _), global(Allocator, "function", _), call(Call, Allocator).

Decl standard_allocator(Function) descr [private()] bound [/function].
standard_allocator(Function) :-
  allocation(_, Function), declaration(Function, Symbol),
  :string:matches(Symbol, "^([mcv]alloc|realloc(f|array)?|aligned_alloc|memalign|_Zn[wa][jmy](St11align_val_t)?(RKSt9nothrow_t)?)$|^[?][?](2|_U)@|__rust_(re)?alloc").

Decl factor(Call, Position, Argument) descr [private()] bound [/inst, /number, /value].
factor(Call, Position, Argument) :-
  allocation(Call, Allocator), attribute_arg(Allocator, "function", "allocsize", Position, Index), call_arg(Call, Index, Argument).

Decl requested(Call, Bytes) descr [private()] bound [/inst, /number].
requested(Call, Bytes) :- factor(Call, 0, Size), !factor(Call, 1, _), small(Size, Bytes).
requested(Call, fn:mult(Count, Bytes)) :- factor(Call, 0, First), factor(Call, 1, Second), small(First, Count), small(Second, Bytes).

# Below 2^31, so that a product cannot overflow.
Decl small(Constant, Number) descr [private(), deferred(), mode("+", "-")] bound [/value, /number].
small(Constant, Number) :- int_value(Constant, Number), Number >= 0, Number < 2147483648.
