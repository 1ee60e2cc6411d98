# The strings in constants.

Package extent!

Decl literal_text(Pointer, Text) descr [deferred(), mode("+", "-")].
literal_text(Pointer, Text) :- pointer.offset(Pointer, Global, Offset), text_at(Global, Offset, Text).

Decl text_at(Global, Offset, Text) descr [deferred(), mode("+", "+", "-")].
text_at(Global, Offset, Text) :-
  constant.fixed_global(Global, Content), string_value(Content, Bytes), End = fn:string:len(Bytes), Offset >= 0, Offset < End,
  Pieces = fn:string:split(fn:string:substring(Bytes, Offset, End), "\x00"), fn:list:len(Pieces) > 1, :list:at(Pieces, 0, Text).

constant_text(Text) :- asked(_, Text), Text = [Global, _, _], constant.fixed_global(Global, _).

constant_length([Global, Offset, 1], fn:string:len(Text)) :- constant_text([Global, Offset, 1]), text_at(Global, Offset, Text).
constant_length([Global, Offset, Unit], 0) :-
  constant_text([Global, Offset, Unit]), constant.fixed_global(Global, Zeros), constant(Zeros, "zeroinitializer").
constant_length([Global, 0, Unit], Length) :- constant_text([Global, 0, Unit]), wide_literal(Global, Unit, Length).

# Read as bytes, a wide string of small characters ends within its first.
constant_length([Global, 0, 1], fn:if(fn:target.endian(Module, "little"), 1, 0)) :-
  constant_text([Global, 0, 1]), wide_literal(Global, _, _), constant.fixed_global(Global, Content), operand(Content, 0, First), int_value(First, Character),
  Character > 0, Character < 256, module_of(Global, Module).

wide_literal(Global, Unit, Length) :-
  constant_text([Global, _, _]), constant.fixed_global(Global, Content), constant(Content, "aggregate"), value_type(Content, Type), type_kind(Type, "array"),
  operand(Content, Index, Zero), int_value(Zero, 0), memory.width(Zero, Unit), Unit != 1
  |> do fn:group_by(Global, Unit), let Length = fn:min(Index).
