# Removes the functions and variables that a program cannot reach, and then the arguments that nothing reads.
#
#     irdl rewrite --whole-program -p examples/dead-code --in-place build/ir
#
# It is what LLVM's internalize, globaldce and deadargelim do to the linked program, but the modules stay apart.
# Name what is called from outside, other than main, with -D dead_code.keep=NAME.

Package dead_code [private_by_default()]!

Decl keep(Name) descr [doc("A symbol that code outside the modules uses."), open()] bound [/string].
keep("main").

edit.stage(1, "globals").
edit.stage(2, "arguments").

edit.refuse(Module, "dead-code must see every caller, so pass --whole-program") :- module(Module, _), !irdl.flag("whole-program").

root(Global) :- keep(Name), global(Global, _, Name).
root(Global) :- property(Global, "linkage", "appending").
root(Global) :- property(Global, "section", _).
root(Global) :- global(Global, _, Name), module_asm(_, _, Line), :string:contains(Line, Name).
# The libraries call the program's own malloc or operator new.
root(Function) :- function(Function, Name), !linkage.internal(Function), library.listed(Name, _).

# Globals. A constant is live as they are, so that what it is made of stays.

live(Global) :- root(Global).
live(Value) :- live(Function), block(Block, Function), inst(Inst, Block, _), operand(Inst, _, Value), !inst(Value, _, _).
live(Value) :- live(Function), function_data(Function, _, Value).
live(Value) :- live(Global), initializer(Global, Value).
live(Value) :- live(Constant), operand(Constant, _, Value).
live(Copy) :- live(Global), overridden(Copy, Global).
live(Global) :- live(Copy), overridden(Copy, Global).
live(Other) :- live(Global), in_comdat(Global, Comdat), in_comdat(Other, Comdat).

in_comdat(Global, [Module, Name]) :- property(Global, "comdat", Name), module_of(Global, Module).

# The other definitions of a symbol go with the chosen one. Intrinsics stay, for debug records may call them.
dead(Global) :- stage("globals"), global(Global, _, Name), !live(Global), !overridden(Global, _), !:string:starts_with(Name, "llvm.").

edit.delete(Global) :- dead(Global).
edit.replace_uses(Global, "poison") :- dead(Global).  # in debug info

# Arguments. A function keeps its parameters unless all of its uses are plain calls.

fixed(Function) :- root(Function).
fixed(Function) :- declaration(Function, _).
fixed(Function) :- attribute(Function, "function", "naked", _).
fixed(Function) :- operand(User, Index, Function), function(Function, _), Index >= 0, !constant(User, "blockaddress").
fixed(Function) :- initializer(_, Function), function(Function, _).
fixed(Function) :- function_data(_, _, Function), function(Function, _).
fixed(Function) :- call(Call, Function), function(Function, _), param(_, Function, Index), !call_arg(Call, Index, _).
fixed(Function) :- call(Call, Function), type_operand(Call, Type), function(Function, _), !global_type(Function, Type).
fixed(Function) :- flag(Call, "musttail"), call(Call, Function).
fixed(Function) :- flag(Call, "musttail"), cfg.function_of(Call, Caller), symbol(Caller, Function).

symbol(Function, Function) :- function(Function, _), !overridden(Function, _).
symbol(Copy, Function) :- overridden(Copy, Function).

droppable(Function, Index) :- symbol(Function, Function), !fixed(Function), param(_, Function, Index).

# Handing a parameter on to another that nothing reads is no use of it.
needed(Function, Index) :- used_by(Function, Index, User, Position), !hands_on(User, Position, _).
needed(Function, Index) :- used_by(Function, Index, Call, Position), hands_on(Call, Position, Callee), needed(Callee, Position).

used_by(Function, Index, User, Position) :- symbol(Copy, Function), param(Param, Copy, Index), operand(User, Position, Param).
hands_on(Call, Position, Callee) :- call(Call, Callee), droppable(Callee, Position).

edit.drop_param(Function, Index) :- stage("arguments"), droppable(Function, Index), !needed(Function, Index).
