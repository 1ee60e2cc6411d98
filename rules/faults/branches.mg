# Which blocks can run, in the functions that have a fault.
#
# Unoptimised code keeps the branches that macros, templates and settings rule out, and there
# anything may stand. So an edge counts only with a reason: its condition depends on input,
# or is seen to have the value that chooses it.

Package faults!

suspect(Function) :- fault(_, _, Block, _, _, _), block(Block, Function).

choice(Block, Branch, Condition) :-
  suspect(Function), block(Block, Function), terminator(Block, Branch),
  :list:member(Opcode, ["br", "switch"]), inst(Branch, _, Opcode), operand(Branch, 0, Condition).

runs(Entry) :- suspect(Function), entry_block(Function, Entry).
runs(To) :- taken(_, To).
runs(To) :- runs(From), ends_loop(_, From, To).
# Whichever way a branch goes, it gets to where the ways meet.
runs(Join) :- runs(Block), choice(Block, _, _), cfg.ipdom(Block, Join).

taken(From, To) :- runs(From), !choice(From, _, _), block_edge(From, To).
taken(From, To) :- runs(From), choice(From, Check, _), attachment(Check, "nosanitize", _), block_edge(From, To).
taken(From, To) :- runs(From), choice(From, _, Condition), seen(Condition, /input), block_edge(From, To).
taken(From, To) :- runs(From), choice(From, Branch, Condition), number(Condition, Number), constant.branches_to(Branch, Number, To).

# A counter is not followed past its first value, so a loop is trusted to end by its own test.
ends_loop(Header, Header, To) :- choice(Header, _, Condition), !int_value(Condition, _), cfg.loop_exit(Header, Header, To).
ends_loop(Header, Latch, To) :-
  choice(Latch, _, Condition), !int_value(Condition, _), cfg.back_edge(Latch, Header), cfg.loop_exit(Header, Latch, To).
