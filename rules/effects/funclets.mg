# With the exceptions of Windows and WebAssembly, a handler is a funclet, and each call in it must name its pad.
# LLVM's verifier lets a call pass that does not, and its back end then puts unreachable in the place of that call.

Package effects!

# A block runs in the funclet of a pad, or in the function itself.
Decl runs_in(Block, Scope) bound [/block, /value].
runs_in(Entry, Function) :- has_funclets(Function), entry_block(Function, Entry).
runs_in(Block, Pad) :- pad(Pad, Block).
runs_in(To, Scope) :- function_data(_, "personality", _), runs_in(From, Scope), block_edge(From, To), !pad(_, To), !inst(_, From, "catchret").
runs_in(To, Scope) :- leaves(Return, Switch), successor(Return, 0, To), around(Switch, Scope).

Decl pad(Pad, Block) bound [/inst, /block].
pad(Pad, Block) :-
  function_data(Function, "personality", _), added(Function), block(Block, Function), inst(Pad, Block, Opcode),
  :list:member(Opcode, ["catchswitch", "catchpad", "cleanuppad"]).

Decl has_funclets(Function) bound [/function].
has_funclets(Function) :- pad(_, Block), block(Block, Function).

Decl leaves(Return, Switch) bound [/inst, /inst].
leaves(Return, Switch) :- pad(Switch, _), operand(Catch, 0, Switch), operand(Return, 0, Catch), inst(Return, _, "catchret").

Decl around(Switch, Scope) bound [/inst, /value].
around(Switch, Outer) :- leaves(_, Switch), operand(Switch, 0, Outer), pad(Outer, _).
around(Switch, Function) :- leaves(_, Switch), operand(Switch, 0, None), constant(None, _), cfg.function_of(Switch, Function).

# A block that several funclets share can only end the program, and no one pad is right for it.
Decl shared(Block) bound [/block].
shared(Block) :- runs_in(Block, Scope), runs_in(Block, Other), Scope != Other.

# Most intrinsics become no call.
Decl needs_no_pad(Callee) bound [/function].
needs_no_pad(Callee) :- has_funclets(_), declaration(Callee, Name), :string:starts_with(Name, "llvm."), !:string:starts_with(Name, "llvm.objc.").

edit.add_bundle(Call, [`"funclet"(token `, Pad, ")"]) :-
  pad(Pad, _), runs_in(Block, Pad), !shared(Block),
  inst(Call, Block, _), call_target(Call, Callee), !needs_no_pad(Callee), !bundle(Call, _, "funclet").
