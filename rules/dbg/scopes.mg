# Which variables a debugger lists at an instruction. A frame is a lexical scope in one inlined
# copy of its function; it lies within the scope around it, or within the frame of its call site.

Package dbg!

Decl frame_of(Function, Inst, Scope, CallSite) descr [private(), demand([Function])] bound [/function, /inst, /any, /any].
frame_of(Function, Inst, Scope, CallSite) :-
  block(Block, Function), inst(Inst, Block, _), dbg_location(Inst, Location), di_location(Location, _, _, Scope), call_site(Inst, CallSite).

Decl outer_scope(Scope, Outer) descr [private()] bound [/metadata, /metadata].
outer_scope(Scope, Outer) :- md_node(Scope, "DILexicalBlock"), md_ref(Scope, "scope", Outer).
outer_scope(Scope, Outer) :- md_node(Scope, "DILexicalBlockFile"), md_ref(Scope, "scope", Outer).

Decl outer_frame(Scope, CallSite, Outer, OuterSite)
  descr [private(), deferred(), mode("+", "+", "-", "-")]
  bound [/metadata, /any, /metadata, /any].
outer_frame(Scope, CallSite, Outer, CallSite) :- outer_scope(Scope, Outer).
outer_frame(Scope, CallSite, Outer, OuterSite) :- !outer_scope(Scope, _), di_location(CallSite, _, _, Outer), inlined_at(CallSite, OuterSite).
outer_frame(Scope, CallSite, Outer, /none) :- !outer_scope(Scope, _), di_location(CallSite, _, _, Outer), !inlined_at(CallSite, _).

# The frames that have code.
Decl frame(Function, Scope, CallSite) descr [private(), demand([Function])] bound [/function, /any, /any].
frame(Function, Scope, CallSite) :- frame_of(Function, _, Scope, CallSite).
frame(Function, Outer, OuterSite) :- frame(Function, Scope, CallSite), outer_frame(Scope, CallSite, Outer, OuterSite).

Decl inner_frame(Function, Outer, OuterSite, Scope, CallSite)
  descr [private(), demand([Function])]
  bound [/function, /any, /any, /any, /any].
inner_frame(Function, Outer, OuterSite, Scope, CallSite) :- frame(Function, Scope, CallSite), outer_frame(Scope, CallSite, Outer, OuterSite).

Decl variable(Function, Variable, CallSite)
  descr [doc("An instance of a source variable in a function: it has a record there, or a subprogram with code there retains it."),
         example(`dbg.variable("@main", Variable, CallSite), md_string(Variable, "name", Name)`),
         demand([Function])]
  bound [/function, /metadata, /any].
variable(Function, Variable, CallSite) :- piece(Function, Variable, CallSite, _, _).
variable(Function, Variable, CallSite) :- frame(Function, Subprogram, CallSite), retains(Subprogram, Variable).

# Up to LLVM 6 the list was called "variables".
Decl retains(Subprogram, Variable) descr [private()] bound [/metadata, /metadata].
retains(Subprogram, Variable) :-
  :list:member(Field, ["retainedNodes", "variables"]), md_ref(Subprogram, Field, Nodes),
  md_operand(Nodes, _, Variable), md_node(Variable, "DILocalVariable").

Decl home(Function, Variable, Scope, CallSite) descr [private(), demand([Function])] bound [/function, /metadata, /any, /any].
home(Function, Variable, Scope, CallSite) :- variable(Function, Variable, CallSite), md_ref(Variable, "scope", Scope).

Decl encloses(Function, Outer, OuterSite, Scope, CallSite)
  descr [private(), demand([Function])]
  bound [/function, /any, /any, /any, /any].
encloses(Function, Scope, CallSite, Scope, CallSite) :- home(Function, _, Scope, CallSite).
encloses(Function, Outer, OuterSite, Scope, CallSite) :-
  encloses(Function, Outer, OuterSite, Middle, MiddleSite), inner_frame(Function, Middle, MiddleSite, Scope, CallSite).

Decl in_scope(Inst, Variable, CallSite)
  descr [doc("An instruction's location lies in the lexical scope of an instance, or in code that was inlined there."),
         example(`inst(Inst, _, "ret"), dbg.in_scope(Inst, Variable, CallSite), !dbg.holds(Inst, Variable, CallSite, _, _)`),
         deferred()]
  bound [/inst, /metadata, /any].
in_scope(Inst, Variable, CallSite) :-
  inst(Inst, Block, _), block(Block, Function), frame_of(Function, Inst, Scope, ScopeSite),
  encloses(Function, Home, CallSite, Scope, ScopeSite), home(Function, Variable, Home, CallSite).
