# What the lines of a number hold, in any source file. The prompt adds that number as a fact of wanted.

Decl wanted(Line) bound [/number].

# A location is on the line, or has been inlined into a call there.
located(Location) :- wanted(Line), di_location(Location, Line, _, _).
located(Location) :- inlined_at(Location, CallSite), located(CallSite).

item(Item) :- dbg_location(Item, Location), located(Location).
item(Item) :- wanted(Line), source_position(Item, _, Line, _).

touches(Item, Item) :- item(Item).
touches(Item, Value) :- item(Item), operand(Item, _, Value).
touches(Item, Base) :- touches(Item, Expression), constant(Expression, "expression"), operand(Expression, 0, Base).

describes(Record, Value) :- dbg_operand(Record, _, Value).
describes(Record, Address) :- dbg_address(Record, Address).

# A constant stands for a variable only on the line of its record.
holds(Item, Value, Variable) :- item(Item), describes(Item, Value), dbg_variable(Item, Variable).
holds(Item, Value, Variable) :- touches(Item, Value), !constant(Value, _), describes(Record, Value), dbg_variable(Record, Variable).
holds(Item, Global, Variable) :- touches(Item, Global), storage.global_piece(Global, Variable, _).

variable(Item, Name, Value) :- holds(Item, Value, Variable), md_string(Variable, "name", Name).
