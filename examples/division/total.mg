edit.guard(Divide, 0, ["icmp ne ", [/typed, Divisor], ", 0"], 0) :-
  inst(Divide, Block, "sdiv"), operand(Divide, 1, Divisor), !guard.nonzero(Block, Divisor).
