# Why a pointer is unknown, or an object has escaped: the nearest cause, by the steps of escape.mg.
# There may be others, which show once that one is cured.

Package alloc!

Decl why_unknown(Subject, Place, Reason, Cure)
  descr [doc("Why a pointer may hold /unknown, or why an access is alloc.unknown: the file and line of the nearest cause, what happens there, and the setting or model that would cure it."),
         example("alloc.why_unknown(Subject, Place, Reason, Cure)")]
  bound [/value, /string, /string, /string].
why_unknown(Subject, Place, Reason, Cure) :- unknown_through(Subject, Root), blame(Root, /wild, fn:pair(_, Cause)), told(Cause, Place, Reason, Cure).
why_unknown(Inst, Place, "the pointer is null, unset or made from a number", "none is needed if this cannot run") :-
  spans(Inst, _, Pointer, _), uncertain(Inst, Pointer), !unknown_through(Inst, _), place(Inst, Place).

unknown_through(Pointer, Root) :- pointer.is_pointer(Pointer), view(Pointer, Root, _), wild(Root).
unknown_through(Inst, Root) :- spans(Inst, _, Pointer, _), view(Pointer, Root, _), wild(Root).

Decl why_escaped(Object, Place, Reason, Cure)
  descr [doc("Why an allocation or function is alloc.escaped, in the form of alloc.why_unknown."),
         example("alloc.why_escaped(Object, Place, Reason, Cure)")]
  bound [/value, /string, /string, /string].
why_escaped(Value, Place, Reason, Cure) :- blame(Object, /escaped, fn:pair(_, Cause)), names(Object, Value), told(Cause, Place, Reason, Cure).

Decl blame(Subject, State, Nearest) descr [demand([]), fundep([Subject, State], [Nearest]), merge([Nearest], "min")].
blame(Subject, State, fn:pair(0, Cause)) :- starts(Cause, State, Subject).
blame(Next, NextState, fn:pair(fn:plus(Steps, 1), Cause)) :- blame(Subject, State, fn:pair(Steps, Cause)), entails(State, Subject, NextState, Next).

# The words

told(Cause, Place, Reason, Cure) :- starts(Cause, _, _), place(Cause, Place), diagnosis(Cause, Reason, Cure).

Decl place(Entity, Place) descr [deferred(), mode("+", "-")].
place(Entity, fn:if(fn:source_position(Entity, File, Line, _), fn:string:concat(File, ":", Line), fn:string:concat(Entity))).

Decl diagnosis(Cause, Reason, Cure) descr [deferred(), mode("+", "-", "-")].
diagnosis(Cause, Reason, Cure) :- culprit(Cause, Function), about_call(Function, Reason, Cure).
diagnosis(Global, Reason, Cure) :- !culprit(Global, _), global(Global, _, _), about_global(Global, Reason, Cure).
diagnosis(Cause, Reason, "none") :- !culprit(Cause, _), !global(Cause, _, _), about_instruction(Cause, Reason).

# The function whose call is a cause. A model that applies to calls through pointers is a cause itself.
culprit(Call, Function) :- starts(Call, _, _), direct(Call, Function), !thunk_call(Call, _).
culprit(Call, Function) :- hub_of(Call, Hub), calls.indirect(Call), may_reach(Hub, Function), lets_go(Function).
culprit(Function, Function) :- modelled(Function, Function).

lets_go(Function) :- opaque(Function).
lets_go(Function) :- sizes_result(Function).

about_call(Function, fn:string:concat(Name, Reason), Cure) :-
  culprit(_, Function), names.symbol(Function, Name), [Reason, Cure] = fn:if(
    fn:function(Function, _), [" may be replaced when linking", "--whole-program"],
    fn:sizes_result(Function), [" allocates, and may keep the block", fn:string:concat("-D alloc.allocator=", Function)],
    fn:opaque(Function), [" has no body and no model", fn:string:concat("load its module, or ", fn:setting_for(Function))],
    fn:library.provides(Function, "dlsym"), [" finds code outside the modules", "-D alloc.harmless=@dlsym, if that code only reads"],
    fn:library.keeps(Function, _), [" keeps an argument", "none"],
    fn:whole_program(), [" works with memory that its model does not follow", "none"],
    [" shares memory with code outside the modules", "--whole-program"]).

Decl setting_for(Function, Advice) descr [deferred(), mode("+", "-")].
setting_for(Function, fn:string:concat("-D alloc.", Setting, "=", Function, Condition)) :-
  global_type(Function, Signature), type_element(Signature, Result),
  [Setting, Condition] = fn:if(fn:has_pointer(Result), ["allocator", " if it returns new memory"], ["harmless", " if it only reads"]).

Decl about_global(Global, Reason, Cure) descr [deferred(), mode("+", "-", "-")].
about_global(Global, fn:string:concat(Name, Reason), Cure) :-
  names.symbol(Global, Name), [Reason, Cure] = fn:if(
    fn:and(fn:global(Global, "variable", _), fn:not(fn:initializer(Global, _))), [" is defined in none of the modules", "load its module"],
    fn:linkage.section(Global, _), [" has a section, where other code can find it", "none"],
    fn:global(Global, "ifunc", _), [" is chosen by the loader", "none"],
    fn:and(fn:wrapper(Global), fn:called_back(Global)), [" allocates for the library that calls it", "none"],
    fn:whole_program(), [" is exported", "none"],
    [" can be named by code outside the modules", "--whole-program, or internal linkage"]).

Decl about_instruction(Cause, Reason) descr [deferred(), mode("+", "-")].
about_instruction(Cause, fn:if(
  fn:fixed_address(Cause), "a fixed number becomes a pointer",
  fn:thunk_call(Cause, _), "a thunk hands on its arguments",
  fn:and(fn:call_target(Cause, Target), fn:constant(Target, "asm")), "inline assembly is unknown code",
  fn:call_target(Cause, _), "the call hands values to code outside the modules",
  "an exception passes through the unwinder")).
