# The instructions that read or write memory, and the pointers that they do it through.

Package alloc!

Decl operation(Inst, Mode, Pointer, Size)
  descr [doc(`A load, store, atomic or memory intrinsic, or a call of memcpy, memmove or memset. Mode is "read" or "write"; a copy or an update has a row for each. Size is in bytes, or /unknown. This runs no analysis.`),
         example(`alloc.operation(Inst, "write", Pointer, Size)`)]
  bound [/inst, /string, /value, fn:Union(/number, /name)].
operation(Inst, Mode, Pointer, Bytes) :- spans(Inst, Mode, Pointer, Bytes), endless(Endless), Bytes < Endless.
operation(Inst, Mode, Pointer, /unknown) :- spans(Inst, Mode, Pointer, Bytes), endless(Endless), Bytes >= Endless.

# The same, with an endless size in the place of an unknown one.
Decl spans(Inst, Mode, Pointer, Bytes) descr [private()] bound [/inst, /string, /value, /number].
spans(Inst, "read", Pointer, Bytes) :- fetches(Inst, Pointer, Bytes).
spans(Inst, "write", Pointer, Bytes) :- puts(Inst, _, Pointer, Bytes).
spans(Call, "read", Source, Bytes) :- transfers(Call, _, Source, Bytes).
spans(Call, "write", Target, Bytes) :- transfers(Call, Target, _, Bytes).
spans(Call, "write", Target, Bytes) :- models(Call, /fill), operand(Call, 0, Target), length(Call, Bytes).
spans(Call, "read", Source, Endless) :- models(Call, /va_copy), operand(Call, 1, Source), endless(Endless).
spans(Call, "write", List, Endless) :-
  :list:member(Model, [/va_start, /va_copy]), models(Call, Model), operand(Call, 0, List), endless(Endless).
spans(Inst, Mode, List, Endless) :-
  inst(Inst, _, "va_arg"), operand(Inst, 0, List), :list:member(Mode, ["read", "write"]), endless(Endless).
spans(Call, "read", Table, Endless) :- models(Call, /load_relative), operand(Call, 0, Table), endless(Endless).
spans(Call, Mode, Pointer, Endless) :-
  other_intrinsic(Function), direct(Call, Function), call_arg(Call, Index, Pointer), value_type(Pointer, Type),
  type_kind(Type, "pointer"),
  :list:member(Mode, ["read", "write"]), !rules_out(Function, Index, Mode), endless(Endless).

Decl rules_out(Function, Index, Mode) descr [private(), deferred(), mode("+", "+", "+")] bound [/function, /number, /string].
rules_out(Function, Index, Mode) :-
  :match_entry(["read": ["writeonly", "readnone"], "write": ["readonly", "readnone"]], Mode, Names), :list:member(Name, Names),
  :list:member(Slot, [Index, "function"]), attribute(Function, Slot, Name, _).
rules_out(Function, Index, Mode) :-
  Index >= 0, attribute(Function, "function", "memory", Effects), !:string:contains(Effects, Mode).

Decl other_intrinsic(Function) descr [private()] bound [/function].
other_intrinsic(Function) :- intrinsic(Function, _), !model(Function, _), !harmless(Function), !leaves_memory(Function).

# An instruction whose result comes from memory.
Decl fetches(Inst, Pointer, Bytes) descr [private()] bound [/inst, /value, /number].
fetches(Load, Pointer, Bytes) :- inst(Load, _, "load"), operand(Load, 0, Pointer), width(Load, Bytes).
fetches(Update, Pointer, Bytes) :- updates(Update, Value), operand(Update, 0, Pointer), width(Value, Bytes).
fetches(Call, Pointer, Bytes) :- models(Call, /load), operand(Call, 0, Pointer), width(Call, Bytes).
fetches(Call, Pointers, Bytes) :- models(Call, /gather), operand(Call, 0, Pointers), lane_width(Call, Bytes).

Decl puts(Inst, Value, Pointer, Bytes) descr [private()] bound [/inst, /value, /value, /number].
puts(Store, Value, Pointer, Bytes) :-
  inst(Store, _, "store"), operand(Store, 0, Value), operand(Store, 1, Pointer), width(Value, Bytes).
puts(Update, Value, Pointer, Bytes) :- updates(Update, Value), operand(Update, 0, Pointer), width(Value, Bytes).
puts(Call, Value, Pointer, Bytes) :-
  models(Call, /store), operand(Call, 0, Value), operand(Call, 1, Pointer), width(Value, Bytes).
puts(Call, Value, Pointers, Bytes) :-
  models(Call, /scatter), operand(Call, 0, Value), operand(Call, 1, Pointers), lane_width(Value, Bytes).

Decl updates(Inst, Value) descr [private()] bound [/inst, /value].
updates(Update, Value) :- inst(Update, _, "atomicrmw"), operand(Update, 1, Value).
updates(Update, Value) :- inst(Update, _, "cmpxchg"), operand(Update, 2, Value).

Decl transfers(Call, Target, Source, Bytes) descr [private()] bound [/inst, /value, /value, /number].
transfers(Call, Target, Source, Bytes) :-
  models(Call, /copy), operand(Call, 0, Target), operand(Call, 1, Source), length(Call, Bytes).

Decl length(Call, Bytes) descr [private(), deferred(), mode("+", "-")] bound [/inst, /number].
length(Call, Bytes) :- operand(Call, 2, Length), natural(Length, Bytes).
length(Call, Endless) :- operand(Call, 2, Length), !natural(Length, _), endless(Endless).

Decl width(Value, Bytes) descr [private(), deferred(), mode("+", "-")] bound [/value, /number].
width(Value, Bytes) :- value_type(Value, Type), type_width(Type, Bytes).

Decl lane_width(Vector, Bytes) descr [private(), deferred(), mode("+", "-")] bound [/value, /number].
lane_width(Vector, Bytes) :- value_type(Vector, Type), type_element(Type, Lane), type_width(Lane, Bytes).

Decl type_width(Type, Bytes) descr [private()] bound [/type, /number].
type_width(Type, Bytes) :- layout.store_size(Type, Bytes).
type_width(Type, Endless) :- type_kind(Type, _), !layout.store_size(Type, _), endless(Endless).
