# A location holds until the next record of its instance, so a record that says
# the same as the one before it changes nothing.

Package dbg_clean!

Decl repeated(Record)
  descr [doc("A record with the value and expression of the previous record of its instance in the block, with no suspend point between them."),
         example("dbg_clean.repeated(Record), ir_line(Record, Line)")]
  bound [/record].
repeated(Record) :-
  history(_, _, _, Records), sorted.adjacent(Records, Previous, Record), plain(Record), plain(Previous),
  dbg_expression(Record, Expression), dbg_expression(Previous, Expression),
  !lacks_operand(Record, Previous), !lacks_operand(Previous, Record), !resumed_between(Previous, Record).

Decl lacks_operand(Record, Other) descr [deferred(), mode("+", "+")] bound [/record, /record].
lacks_operand(Record, Other) :- dbg_operand(Other, Index, Value), !dbg_operand(Record, Index, Value).

Decl resumed_between(Previous, Record) descr [deferred(), mode("+", "+")] bound [/record, /record].
resumed_between(Previous, Record) :- past_fence(Record, Fence), !past_fence(Previous, Fence).

# Only a variable that has one value twice in a block is looked at further.

value_count(Block, Variable, Value, Expression, Count) :-
  dbg_record(Record, Block, _), dbg_variable(Record, Variable),
  Value = fn:if(fn:dbg_operand(Record, 0, First), First, /none), dbg_expression(Record, Expression)
  |> do fn:group_by(Block, Variable, Value, Expression), let Count = fn:count().

echoed(Block, Variable) :- value_count(Block, Variable, _, _, Count), Count > 1.

# The records of an instance in a block, in order.

history(Block, Variable, CallSite, Records) :-
  echoed(Block, Variable), dbg_record(Record, Block, _), dbg_variable(Record, Variable), dbg.call_site(Record, CallSite), !overwritten(Record)
  |> do fn:group_by(Block, Variable, CallSite), let Records = fn:collect(Record).
