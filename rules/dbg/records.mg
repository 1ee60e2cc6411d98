# What one record says, wherever it stands.

Package dbg!

# Instances

Decl call_site(Item, CallSite)
  descr [doc("The DILocation of the call through which a record or instruction was inlined, or /none. With the variable, it names an instance."),
         example("dbg_variable(Record, Variable), dbg.call_site(Record, CallSite)"),
         deferred(), mode("+", "-")]
  bound [fn:Union(/inst, /record), /any].
call_site(Item, fn:if(fn:and(fn:dbg_location(Item, Location), fn:inlined_at(Location, CallSite)), CallSite, /none)).

Decl site(Location, CallSite) descr [deferred(), mode("+", "-")] bound [/metadata, /any].
site(Location, fn:if(fn:inlined_at(Location, CallSite), CallSite, /none)).

Decl inlined_through(CallSite, Call)
  descr [doc("The inlined-at chain of a call site: itself and each call around it."),
         example("dbg_location(_, Location), inlined_at(Location, CallSite), dbg.inlined_through(CallSite, Call)")]
  bound [/metadata, /metadata].
inlined_through(CallSite, CallSite) :- inlined_at(_, CallSite).
inlined_through(CallSite, Outer) :- inlined_through(CallSite, Call), inlined_at(Call, Outer).

# Kinds of location

Decl declares(Record)
  descr [doc("A record that gives a variable one location for its whole function."),
         example("dbg.declares(Record), dbg_operand(Record, 0, Slot)")]
  bound [/record].
declares(Record) :- dbg_record(Record, _, "declare").
declares(Record) :- dbg_record(Record, _, "declare_value").

Decl linked(Record)
  descr [doc("An assign record that shares its id with an instruction. Its variable may live in memory, whatever the record's value is."),
         example("dbg.linked(Record), dbg_address(Record, Slot)")]
  bound [/record].
linked(Record) :- dbg_assign(Record, Id, _), attachment(_, "DIAssignID", Id).

Decl undefined(Record)
  descr [doc("A record whose value is undef, poison or !{}."),
         example("dbg_record(Record, _, _), dbg.undefined(Record)"),
         deferred(), mode("+")]
  bound [/record].
undefined(Record) :- dbg_operand(Record, _, Value), nothing(Value), !sil_constant(Record).
undefined(Record) :- !dbg_operand(Record, 0, _), !dbg_arg_list(Record, _).

Decl nothing(Value)
  descr [doc("An undef or poison constant, which in a record locates nothing."),
         example("dbg_address(Record, Address), dbg.nothing(Address)")]
  bound [/constant].
nothing(Value) :- constant(Value, "undef").
nothing(Value) :- constant(Value, "poison").

Decl locates(Record)
  descr [doc("A record that gives its variable a location: a value, or the stack slot of a linked assign record."),
         example("dbg_variable(Record, Variable), dbg.locates(Record)"),
         deferred(), mode("+")]
  bound [/record].
locates(Record) :- !undefined(Record).
locates(Record) :- linked(Record), dbg_address(Record, Address), !nothing(Address).

Decl plain_value(Record, Value) descr [deferred(), mode("+", "-")] bound [/record, /value].
plain_value(Record, Value) :-
  dbg_record(Record, _, Kind), Kind != "declare", Kind != "addr", !linked(Record), !undefined(Record),
  dbg_expression(Record, Expression), !computes(Expression), dbg_operand(Record, 0, Value).

# Agreement

Decl agree(Record, Other)
  descr [doc("Two records give the same location, or both give none. Their variables and source positions do not count."),
         example("dbg.piece_of(_, Record, Piece), !dbg.agree(Record, Piece)"),
         deferred(), mode("+", "+")]
  bound [/record, /record].
agree(Record, Other) :- meaning(Record, Meaning), meaning(Other, Meaning).

Decl meaning(Record, Meaning) descr [deferred(), mode("+", "-")] bound [/record, /any].
meaning(Record, [/undefined, Kind]) :- !locates(Record), kind(Record, Kind).
meaning(Record, [Kind, Expression, Operands]) :-
  locates(Record), kind(Record, Kind), dbg_expression(Record, Expression), operands(Record, Operands).

Decl kind(Record, Kind) descr [deferred(), mode("+", "-")] bound [/record, /any].
kind(Record, Kind) :- dbg_record(Record, _, Kind), Kind != "assign", !moved(Record).
kind(Record, /moved) :- moved(Record).
kind(Record, "value") :- dbg_record(Record, _, "assign"), !linked(Record).
kind(Record, Id) :- linked(Record), dbg_assign(Record, Id, _).

Decl operands(Record, Operands) descr [deferred(), mode("+", "-")] bound [/record, /any].
operands(Record, fn:if(fn:several_operands(Record, Values), Values, fn:dbg_operand(Record, 0, Value), Value, /none)).

several_operands(Record, Values) :-
  dbg_arg_list(Record, Length), Length > 1, dbg_operand(Record, Index, Value)
  |> do fn:group_by(Record), let Values = fn:collect(Index, Value).
