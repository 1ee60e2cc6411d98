# Exceptions and longjmp.
#
#     [/thrown, Inst, Path]     an exception with data at a path comes out of an instruction
#
# Any handler that can follow may catch it, whatever its type, and so may those of the callers.

Package flow!

leads(_, [/operand, Throw, Object, Path], [/thrown, Throw, Path]) :- Path != [], throws(Throw, Object).
leads(_, [/thrown, Inst, Path], [/exit, Function, /exception, Path, []]) :- cfg.function_of(Inst, Function).
leads(_, [/thrown, Invoke, Path], [/value, Catch, Path]) :- caught_by(Invoke, Catch).

returns([/exit, Function, /exception, Path, _], Call, [/thrown, Call, Path]) :- runs_body(Call, Function).

throws(Call, Object) :- declaration(Function, "__cxa_throw"), call(Call, Function), ssa.input(Call, 0, Object).

Decl caught_by(Invoke, Catch) descr [deferred(), mode("+", "-")].
caught_by(Invoke, Catch) :- inst(Invoke, _, "invoke"), successor(Invoke, 1, Pad), block(Pad, Function), catches(Function, Catch), precedes(Pad, Catch).

catches(Function, Call) :-
  :list:member(Name, ["__cxa_begin_catch", "__cxa_get_exception_ptr"]), declaration(Begin, Name), call(Call, Begin), cfg.function_of(Call, Function).

# What is in a global at a longjmp is there after any setjmp.

finds([Flow, Function, Global, Path], Block, Index, [/jumping, Global, Path]) :-
  tracked(Flow, Function, Global, Path), global(Global, _, _), jumps_from(Function, Call), at(Call, Block, Index).

escape(Flow, Node, Held) :-
  reached(Flow, Node), Node = [/jumping, Global, Path], lands_at(Call), held(Global, Path, [], Call, Held).

jumps_from(Function, Call) :-
  global(Jump, "function", Name), :string:matches(Name, "^_*(sig)?longjmp(_chk)?$"), call(Call, Jump), cfg.function_of(Call, Function).

lands_at(Call) :- global(Function, "function", Name), :string:matches(Name, "^_*(sig)?setjmp$"), call(Call, Function).
