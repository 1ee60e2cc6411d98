# A callback is an indirect call, if the model tells all that it gets. Otherwise unknown code calls it.

Package alloc!

plain_callback(Function, Index) :- library.passes(Function, Index, _, _), !library.follows(Function, _), !library.never_returns(Function).

only_for_callback(Function, Index) :- plain_callback(Function, Index).
only_for_callback(Function, Index) :- plain_callback(Function, Callback), library.passes(Function, Callback, _, Index).

callback(Site, Function, Index, [/callback, Site, Index]) :- modelled(Site, Function), plain_callback(Function, Index).

dispatch(Call, Target, /callback) :- callback(Site, _, Index, Call), passes(Site, Index, Target).
passes(Call, Param, [/handed, Call, Param]) :- callback(_, Function, Index, Call), library.callback(Function, Index, Arity), :range(0, Arity, Param).
passes(Call, Param, [/handed, Call, Param]) :- callback(_, Function, Index, Call), library.passes(Function, Index, Param, _).
flow([/outside, Site], [/handed, Call, Param], [0, 0, 0]) :-
  callback(Site, Function, Index, Call), passes(Call, Param, _), !library.passes(Function, Index, Param, _).
flow(Argument, [/handed, Call, Param], Shift) :-
  callback(Site, Function, Callback, Call), library.passes(Function, Callback, Param, Index), passes(Site, Index, Argument),
  handed_at(Site, Function, Index, Shift).

Decl handed_at(Site, Function, Index, Shift) descr [deferred(), mode("+", "+", "+", "-")].
handed_at(Site, Function, Index, fn:if(
  fn:library.keeps(Function, Index), [0, 0, 0],
  fn:element_size(Site, Index, Bytes), fn:strided:multiples(Bytes, 0, fn:endless()),
  fn:onward())).

element_size(Call, Index, Bytes) :-
  callback(Call, Function, _, _), library.length(Function, Index, [_, Each]), call_arg(Call, Each, Size), int_value(Size, Bytes).

leak(Argument, Site) :- modelled(Site, Function), library.calls(Function, Index), !plain_callback(Function, Index), passes(Site, Index, Argument).
leak(Argument, Site) :-
  modelled(Site, Function), library.passes(Function, Callback, _, Index), !plain_callback(Function, Callback), passes(Site, Index, Argument).
