# What one instruction does to a text. Positions and counts are in characters.
#
#     [/sets, Least, Most]       gives it a new length
#     [/copies, From, Count]     copies at most so much of another text; /appends adds as much
#     [/ends, At]                stores a zero; /extends stores another character
#     [/spoils, At]              may change anything from there on

Package extent!

effect(Writer, Text, fn:if(fn:known_effect(Writer, Text, Effect), Effect, [/sets, 0, fn:no_end()])) :-
  follows(_, Text, Writer), !descends(Writer, Text, _).

Decl known_effect(Writer, Text, Effect) descr [deferred(), mode("+", "+", "-")].
known_effect(Store, [Buffer, Start, Unit], fn:stored(Value, Bytes, Unit, fn:div(Offset, Unit))) :-
  inst(Store, _, "store"), memory.stores(Store, Value, Pointer, Bytes), Bytes != /unknown, buffer(Pointer, Buffer, At), Offset = fn:minus(At, Start),
  Offset >= 0, fn:mod(Offset, Unit) = 0.
known_effect(Store, [Buffer, Start, _], /none) :-
  inst(Store, _, "store"), memory.stores(Store, _, Pointer, Bytes), Bytes != /unknown, buffer(Pointer, Buffer, At), fn:plus(At, Bytes) <= Start.
known_effect(Call, [Buffer, Start, Unit], [/spoils, fn:div(fn:minus(At, Start), Unit)]) :-
  string_call(Call, _, _), call_arg(Call, 0, Pointer), buffer(Pointer, Buffer, At), At > Start.
known_effect(Call, Text, Effect) :-
  Text = [Buffer, Start, _], string_call(Call, Operation, Own), call_arg(Call, 0, Pointer), buffer(Pointer, Buffer, Start),
  string_effect(Operation, Call, Own, Text, Effect).

Decl stored(Value, Bytes, Unit, At, Effect) descr [deferred(), mode("+", "+", "+", "+", "-")].
stored(Value, Bytes, Unit, At, fn:if(
  fn:and(fn:constant.integer(Value, 0), fn:ge(Bytes, Unit)), [/ends, At],
  fn:and(fn:constant.integer(Value, _), fn:eq(Bytes, Unit)), [/extends, At],
  [/spoils, At])).

Decl string_effect(Operation, Call, Own, Text, Effect) descr [deferred(), mode("+", "+", "+", "+", "-")].
string_effect(/fill, Call, Own, [_, _, Unit], Effect) :-
  call_arg(Call, 1, Value), constant.integer(Value, Character), count(Call, Own, Unit, Count), Count > 0,
  Effect = fn:if(fn:eq(fn:bit:signed(Character, fn:mult(Own, 8)), 0), [/sets, 0, 0], fn:gt(Own, Unit), [/sets, 0, fn:minus(Own, 1)], [/sets, Count, fn:no_end()]).
string_effect(/copy, Call, Unit, Text, [/copies, Source, fn:no_end()]) :- Text = [_, _, Unit], source(Call, Text, Source).
string_effect(/copy_up_to, Call, Own, Text, [/copies, Source, Count]) :-
  Text = [_, _, Unit], source(Call, Text, Source), count(Call, Own, Unit, Count), Count > 0.
string_effect(/append, Call, Unit, Text, [/appends, Source, fn:no_end()]) :- Text = [_, _, Unit], source(Call, Text, Source), adds_up(Call).
string_effect(/append_up_to, Call, Unit, Text, [/appends, Source, Count]) :-
  Text = [_, _, Unit], source(Call, Text, Source), count(Call, Unit, Unit, Count), adds_up(Call).

Decl count(Call, Own, Unit, Count) descr [deferred(), mode("+", "+", "+", "-")].
count(Call, Own, Unit, fn:div(fn:mult(Number, Own), Unit)) :- call_arg(Call, 2, Length), constant.natural(Length, Number), Number < fn:no_end().

# In a loop, appending would never come to an end.
Decl adds_up(Call) descr [deferred(), mode("+")].
adds_up(Call) :- inst(Call, Block, _), !cfg.in_cycle(Block), !one_append_too_many(Call).
