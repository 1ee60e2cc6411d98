# Makes a program hand its values to judge.cpp, each with the tree that is proven for it.

edit.declare(Text) :- :list:member(Text, [
  "declare void @judge_value(ptr, ptr, ptr, i64)", "declare void @judge_read(ptr, ptr, i64)",
  "declare void @judge_object(ptr, i64)", "declare void @judge_new_object(ptr, i64)",
  "declare void @judge_enter()", "declare void @judge_leave()"]).

claim(Value, Tree) :- types.proven_tree(Value, Tree), Tree != "{}".

edit.declare([[/global, ["name ", Value]], " = private constant ", [/c_string, Value]]) :- claim(Value, _).
edit.declare([[/global, ["tree ", Value]], " = private constant ", [/c_string, Tree]]) :- claim(Value, Tree).

Decl judgement(Value, Text) descr [deferred(), mode("+", "-")].
judgement(Value, [
  "store ", [/typed, Value], ", ptr ", [/local, /bytes], "\n",
  "call void @judge_value(ptr ", [/global, ["name ", Value]], ", ptr ", [/global, ["tree ", Value]], ", ptr ", [/local, /bytes], ", i64 ", Size, ")"]) :-
  claim(Value, _), value_type(Value, Type), layout.store_size(Type, Size).

edit.insert(/start, Entry, [0], [[/local, /bytes], " = alloca [128 x i8], align 128\ncall void @judge_enter()"]) :- entry_block(_, Entry).
edit.insert(/before, Return, [3], "call void @judge_leave()") :- inst(Return, _, "ret").

# A value is judged where it is computed, and a pointer again wherever it is used.

edit.insert(/start, Entry, [2, Param], Text) :- param(Param, Function, _), entry_block(Function, Entry), judgement(Param, Text).
edit.insert(/after, Inst, [2, Inst], Text) :- inst(Inst, _, Opcode), Opcode != "invoke", judgement(Inst, Text).
edit.insert(/start, Next, [2, Invoke], Text) :- inst(Invoke, _, "invoke"), successor(Invoke, 0, Next), judgement(Invoke, Text).
edit.insert(/before, Inst, [1, Pointer], Text) :- uses(Inst, Pointer), value_type(Pointer, "ptr"), judgement(Pointer, Text).
edit.insert(/after, Store, [1], Text) :- inst(Store, _, "store"), operand(Store, 1, Pointer), judgement(Pointer, Text).

uses(Load, Pointer) :- inst(Load, _, "load"), operand(Load, 0, Pointer).
uses(Call, Pointer) :- call_arg(Call, _, Pointer), !marks_lifetime(Call).

edit.insert(/before, Load, [2], ["call void @judge_read(ptr ", [/global, ["name ", Pointer]], ", ptr ", Pointer, ", i64 ", Size, ")"]) :-
  inst(Load, _, "load"), operand(Load, 0, Pointer), claim(Pointer, _), value_type(Load, Type), layout.store_size(Type, Size).

# The objects that pointers may lead to. A local is new each time that its life starts.

marks_lifetime(Call) :- call(Call, Callee), declaration(Callee, Name), :string:starts_with(Name, "llvm.lifetime.").

edit.replace(Call, ["call void @judge_new_object(ptr ", Slot, ", i64 ", Size, ")"]) :-
  marks_lifetime(Call), call_arg(Call, _, Slot), slot_size(Slot, Size).
edit.insert(/after, Slot, [0], ["call void @judge_new_object(ptr ", Slot, ", i64 ", Size, ")"]) :- slot_size(Slot, Size).
edit.insert(/after, Call, [0], ["call void @judge_new_object(ptr ", Call, ", i64 ", Size, ")"]) :-
  declaration(Malloc, "malloc"), call(Call, Malloc), call_arg(Call, 0, Size).
edit.insert(/start, Entry, [1, Param], ["call void @judge_object(ptr ", Param, ", i64 ", Size, ")"]) :-
  type_attribute(Function, Index, "byval", Type), param(Param, Function, Index), entry_block(Function, Entry), layout.size(Type, Size).
edit.insert(/start, Entry, [1, Global], ["call void @judge_object(ptr ", Global, ", i64 ", Size, ")"]) :-
  global(Global, "variable", _), operand(User, _, Global), inst(User, Block, _), block(Block, Function), entry_block(Function, Entry),
  global_type(Global, Type), layout.size(Type, Size).

slot_size(Slot, Size) :- inst(Slot, _, "alloca"), type_operand(Slot, Type), layout.size(Type, Size).
