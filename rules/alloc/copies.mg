# A block copy is a load and a store for each word, so that fields stay apart.
#
# Past 64 words, or where the length is not known, words a period apart share one load and one store.
# Any period is sound. The best is the size of an element, which the length is often a multiple of.

Package alloc!

Decl longest_run(Words) descr [constant(64)].

block_copy(Call, Target, Source, Bytes) :- bulk(Call, "write", Target, Bytes), bulk(Call, "read", Source, _).
block_copy(Param, Param, [/incoming, Param], Bytes) :- pointer.by_value(Param, Bytes).
block_copy(Call, Target, Source, fn:va_list_size()) :-
  library.provides(Function, "va_copy"), modelled(Call, Function), call_arg(Call, 0, Target), call_arg(Call, 1, Source).
block_copy(Site, Target, Source, fn:endless()) :-
  modelled(Site, Function), library.copies(Function, To, From), !copies_text(Function), !reallocator(Function, _),
  !bulk(Site, _, _, _), !library.provides(Function, "va_copy"), in_slot(Site, To, Target), passes(Site, From, Source).

# A string ends at the first zero byte, so it holds no address.
copies_text(Function) :- library.copies_string(Function, _, _).
copies_text(Function) :- library.copies(Function, _, _), library.provides(Function, Name), :string:matches(Name, "^_*(st[rp]|wc[sp]|mbs)").

# The pieces of a copy start at a strided interval of offsets.

piece(Key, [Offset, Offset, 0], fn:least(Word, fn:minus(Bytes, Offset))) :-
  block_copy(Key, _, _, Bytes), Bytes < fn:endless(), word(Word),
  :range(0, fn:least(fn:div(fn:align_up(Bytes, Word), Word), fn:longest_run()), Index), Offset = fn:mult(Index, Word).
piece(Key, [Start, Start, 0], fn:minus(Bytes, Start)) :-
  block_copy(Key, _, _, Bytes), Bytes < fn:endless(), word(Word), Start = fn:mult(Word, fn:longest_run()), Bytes > Start.
piece(Key, fn:strided:plus([Offset, Offset, 0], fn:strided:multiples(Period, 0, fn:endless())), Word) :-
  period(Key, Period), word(Word), :range(0, fn:div(Period, Word), Index), Offset = fn:mult(Index, Word).
piece(Key, [0, 0, 0], Bytes) :- block_copy(Key, _, _, Bytes), Bytes >= fn:endless(), !period(Key, _).

period(Call, Longest) :-
  block_copy(Call, _, _, fn:endless()), call(Call, Function), library.length(Function, _, Factors), :list:member(Index, Factors),
  ssa.input(Call, Index, Length), factor(Length, Bytes), word(Word), fn:mod(Bytes, Word) = 0, Bytes > 0, Bytes <= fn:mult(Word, fn:longest_run())
  |> do fn:group_by(Call), let Longest = fn:max(Bytes).

Decl factor(Length, Bytes) descr [deferred(), mode("+", "-")].
factor(Length, Bytes) :- int_value(Length, Bytes).
factor(Product, Bytes) :- opcode(Product, "mul"), operand(Product, _, Factor), int_value(Factor, Bytes).
factor(Shifted, fn:shift:left(1, Bits)) :- opcode(Shifted, "shl"), operand(Shifted, 1, Count), int_value(Count, Bits), Bits >= 0, Bits < 32.

fetches([/piece, Key, Offsets], Source, Offsets, Bytes) :- block_copy(Key, _, Source, _), piece(Key, Offsets, Bytes).
puts([/piece, Key, Offsets], Target, Offsets, Bytes) :- block_copy(Key, Target, _, _), piece(Key, Offsets, Bytes).
