# The pointers that can come from one object only.
#
# This is pointer.base with the steps that need no analysis, since it runs on every module that is
# checked: of the unoptimised locals, it follows those that are set once.

Package faults!

base(Object, Object) :- pointer.object(Object, Kind), Kind != /heap .
base(Object, Object) :- allocation(Object, _).
base(Pointer, Object) :- base(Source, Object), copy(Pointer, Source).
base(Pointer, Object) :- base(Source, Object), pointer.displaced(Pointer, Source), !may_be_null(Pointer).

# What strchr finds is no fault for certain.
may_be_null(Call) :- library.returns_into(Function, _), !library.intrinsic(Function), !library.whole(Function), call(Call, Function).

offset(Object, 0) :- base(Object, Object).
offset(Pointer, Bytes) :- offset(Source, Bytes), copy(Pointer, Source).
offset(Pointer, fn:wrap:plus(Bytes, Step)) :- offset(Source, Bytes), pointer.displaced(Pointer, Source), layout.gep_offset(Pointer, Step).

copy(Pointer, Source) :- pointer.written_copy(Pointer, Source), !linkage.replaceable(Pointer).
