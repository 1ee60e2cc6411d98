# Where an object starts and ends. Either may be unknown.

Package faults!

# The size that a message gives. A global without any only marks a place.
Decl size(Object, Bytes) descr [deferred(), mode("+", "-")].
size(Object, Bytes) :- pointer.written_size(Object, Bytes), !global(Object, _, _).
size(Global, Bytes) :- pointer.written_size(Global, Bytes), Bytes > 0.

# The first offset that may be accessed, and the first that may not.
Decl starts(Object, Offset) descr [deferred(), mode("+", "-")].
starts(Object, 0) :- !allocation(Object, _).
starts(Call, 0) :- allocation(Call, Allocator), headerless(Allocator).
starts(Call, fn:minus(0, Bytes)) :- allocation(Call, Wrapper), header(Wrapper, Bytes).

Decl ends(Object, Offset) descr [deferred(), mode("+", "-")].
ends(Object, Bytes) :- size(Object, Bytes), !wrapped(Object, _).
ends(Call, Offset) :- room(Call, Offset).

# A constant may be placed in a section that can be written.
read_only(Global) :- flag(Global, "constant"), !in_writable_section(Global).

in_writable_section(Global) :-
  global(Global, "variable", _), linkage.section(Global, Name), :string:matches(Name, "^([.]s?(data|bss|noinit)($|[.][^r])|__DATA,)").

# The attribute allocsize tells how much was asked for, and nothing of the bytes before. A thrown object has a header too.

allocation(Call, Allocator) :- library.allocation_size(Allocator, _), call(Call, Allocator), pointer.is_pointer(Call).

headerless(Allocator) :- library.described(Allocator), library.allocates(Allocator, "return", Family), Family != "exception".
