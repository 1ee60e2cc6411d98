# The functions that a pointer may lead to.

Package calls!

Decl address_taken(Function)
  descr [doc("A function whose address is stored, passed on or put in a table, so that a pointer may lead to it."),
         example("calls.address_taken(Function)")]
  bound [/function].
address_taken(Function) :- taken_as(_, _, Function).

Decl takes_address(Holder, Function)
  descr [doc("An instruction that takes the address of a function, or a variable whose initial value holds it."),
         example("calls.takes_address(Holder, Function)")]
  bound [/value, /function].
takes_address(Holder, Function) :- holds_address(Holder, Function), !constant(Holder, _).

holds_address(User, Function) :- taken_as(User, _, Function).
holds_address(User, Function) :- holds_address(Part, Function), constant(Part, _), operand(User, _, Part), !bookkeeping(User).
holds_address(Variable, Function) :- holds_address(Value, Function), constant(Value, _), initializer(Variable, Value), !linker_list(Variable).

taken_as(User, Value, Function) :-
  denotes(Value, Function), operand(User, Index, Value), Index >= 0,
  !pointer.cast(User, Value), !opcode(User, "icmp"), !bookkeeping(User).
taken_as(Variable, Value, Function) :- denotes(Value, Function), initializer(Variable, Value), global(Variable, "variable", _).
taken_as(Call, Function, Function) :- looks_up(Call, Symbol), function(Function, Symbol), !linkage.internal(Function).

Decl looks_up(Call, Symbol)
  descr [doc("A call of dlsym, and the symbol that is written there."), example("calls.looks_up(Call, Symbol)")]
  bound [/inst, /string].
looks_up(Call, Symbol) :-
  library.provides(Finder, "dlsym"), call(Call, Finder), call_arg(Call, 1, Text), initializer(Text, Bytes), string_value(Bytes, Terminated),
  :list:at(fn:string:split(Terminated, "\x00"), 0, Symbol).

# Lists such as llvm.used and llvm.global_ctors are for the linker. The program cannot read them.
bookkeeping(Aggregate) :- listed(Aggregate), !shared(Aggregate).

listed(List) :- linker_list(Global), initializer(Global, List).
listed(Entry) :- listed(List), operand(List, _, Entry), constant(Entry, "aggregate").

linker_list(Global) :- global(Global, "variable", Name), :string:starts_with(Name, "llvm.").

# Equal constants are one entity, so a table of the program's may be such a list too.
shared(Aggregate) :- listed(Aggregate), initializer(Global, Aggregate), !linker_list(Global).
shared(Aggregate) :- listed(Aggregate), operand(User, _, Aggregate), !listed(User).
shared(Entry) :- shared(Aggregate), operand(Aggregate, _, Entry), listed(Entry).
