plain_load(Load) :- inst(Load, _, "load"), !flag(Load, "volatile").
