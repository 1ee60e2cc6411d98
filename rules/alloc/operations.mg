# The instructions that read or write memory, and the pointers that they do it through.

Package alloc!

Decl operation(Inst, Mode, Pointer, Size)
  descr [doc(`A load, store, atomic or memory intrinsic, or a call of memcpy, memset or their kin. Mode is "read" or "write"; a copy or an update has a row for each. Size is in bytes, or /unknown. This runs no analysis.`),
         example(`alloc.operation(Inst, "write", Pointer, Size)`)]
  bound [/inst, /string, /value, fn:Union(/number, /name)].
operation(Inst, Mode, Pointer, fn:if(fn:lt(Bytes, fn:endless()), Bytes, /unknown)) :- spans(Inst, Mode, Pointer, Bytes).

# The same, with an endless size in the place of an unknown one.
spans(Inst, "read", Pointer, Bytes) :- memory.loads(Inst, Pointer, Size), extent(Size, Bytes).
spans(Inst, "write", Pointer, Bytes) :- memory.stores(Inst, _, Pointer, Size), extent(Size, Bytes).
spans(Call, Mode, Pointer, Bytes) :- bulk(Call, Mode, Pointer, Bytes).
spans(Inst, Mode, Pointer, fn:endless()) :- has_no_length(Inst), memory.touches(Inst, Mode, Pointer).

has_no_length(Inst) :- inst(Inst, _, "va_arg").
has_no_length(Call) :-
  library.intrinsic(Function), !library.whole(Function), !library.loads(Function, _), !library.stores(Function, _, _), !harmless(Function),
  call(Call, Function).

bulk(Call, Mode, Pointer, fn:if(fn:constant.written(Length, Bytes), Bytes, fn:endless())) :-
  memory.bulk(Call, Mode, Pointer, Length), call(Call, Function), described(Function).

Decl extent(Size, Bytes) descr [deferred(), mode("+", "-")].
extent(Size, fn:if(fn:eq(Size, /unknown), fn:endless(), Size)).
