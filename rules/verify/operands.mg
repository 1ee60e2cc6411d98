# The types of operands and results. The text gives each operand a type, which must be the value's own;
# all other checks then go by the written type, so they need to see only the instruction itself.

Package verify!

conflict(User, Value, fn:string:concat("operand ", Index, " is written as ", Written, ", but it has the type ", Type)) :-
  used(User, Index, Value), operand_type(User, Index, Written), value_type(Value, Type), differ(Written, Type).

Decl used(User, Index, Value) descr [deferred()] bound [/entity, /number, /entity].
used(Inst, Index, Value) :- examined_item(Inst), operand(Inst, Index, Value).
used(Record, Index, Value) :- examined_item(Record), dbg_operand(Record, Index, Value).
used(Record, 1, Address) :- examined_item(Record), dbg_address(Record, Address), dbg_operand(Record, 0, _), !dbg_arg_list(Record, _).
used(Constant, Index, Value) :- constant(Constant, _), operand(Constant, Index, Value).

typed(User, Opcode, Index, Type) :- examined(User, Opcode), operand_type(User, Index, Type).

# What each opcode takes and gives

takes(Opcode, 0, /integers) :- among(Opcode, "add sub mul udiv sdiv urem srem shl lshr ashr and or xor trunc zext sext uitofp sitofp inttoptr").
takes(Opcode, 0, /floats) :- among(Opcode, "fadd fsub fmul fdiv frem fneg fcmp fptrunc fpext fptoui fptosi").
takes(Opcode, 0, /pointers) :- among(Opcode, "getelementptr ptrtoint ptrtoaddr addrspacecast").
takes(Opcode, 0, /pointer) :- among(Opcode, "load cmpxchg atomicrmw indirectbr").
takes(Opcode, 0, /integer) :- among(Opcode, "switch alloca").
takes(Opcode, 0, /aggregate) :- among(Opcode, "extractvalue insertvalue").
takes("icmp", 0, /comparable).
takes("br", 0, /boolean).
takes("select", 0, /booleans).
takes("store", 0, /sized).
takes("store", 1, /pointer).
takes("cmpxchg", 1, /exchangeable).
takes("extractelement", 1, /integer).
takes("insertelement", 2, /integer).

gives(Opcode, /integers) :- among(Opcode, "trunc zext sext fptoui fptosi ptrtoint ptrtoaddr").
gives(Opcode, /floats) :- among(Opcode, "fptrunc fpext uitofp sitofp").
gives(Opcode, /pointers) :- among(Opcode, "inttoptr addrspacecast getelementptr").
gives(Opcode, /sized) :- among(Opcode, "load phi select").
gives(Opcode, /value) :- among(Opcode, "va_arg landingpad freeze").

flaw(User, fn:string:concat("operand ", Index, " of ", Opcode, " must be ", Words, ", not ", Type)) :-
  typed(User, Opcode, Index, Type), takes(Opcode, Index, Class), !is(Type, Class), class(Class, Words).
flaw(User, fn:string:concat("the result of ", Opcode, " must be ", Words, ", not ", Type)) :-
  examined(User, Opcode), gives(Opcode, Class), value_type(User, Type), !is(Type, Class), class(Class, Words).

# Two operands that must have one type.
twins(Opcode, 0, 1) :- among(Opcode, "add sub mul shl and or xor icmp shufflevector").
twins(Opcode, 1, 2) :- among(Opcode, "select cmpxchg").

flaw(User, fn:string:concat("operands ", Index, " and ", Other, " of ", Opcode, " must have one type, not ", Type, " and ", OtherType)) :-
  typed(User, Opcode, Index, Type), twins(Opcode, Index, Other), operand_type(User, Other, OtherType), differ(Type, OtherType).

conflict(Return, Function, fn:string:concat("the function returns ", Result, ", not ", Type)) :-
  examined(Return, "ret"), returned(Return, Type), function_of(Return, Function), result(Function, Result), differ(Type, Result).

Decl returned(Return, Type) descr [deferred(), mode("+", "-")] bound [/inst, /type].
returned(Return, Type) :- operand_type(Return, 0, Type).
returned(Return, Void) :- value_type(Return, Void), !operand(Return, 0, _).

Decl result(Function, Type) descr [deferred(), mode("+", "-")] bound [/global, /type].
result(Function, Type) :- global_type(Function, Signature), type_kind(Signature, "function"), type_element(Signature, Type).

flaw(Switch, fn:string:concat("a case of a switch on ", Type, " cannot be ", Case)) :-
  typed(Switch, "switch", 0, Type), switch_case(Switch, Case, _), !integer_of(Case, Type).
flaw(Switch, fn:string:concat("the case ", Case, " is there twice")) :- case_count(Switch, Case, Count), Count > 1.

Decl integer_of(Constant, Type) descr [deferred(), mode("+", "+")] bound [/value, /type].
integer_of(Constant, Type) :- constant(Constant, "integer"), value_type(Constant, Type).

case_count(Switch, Case, Count) :-
  examined(Switch, "switch"), operand(Switch, Index, Case), Index > 0 |> do fn:group_by(Switch, Case), let Count = fn:count().

# Casts

cast(User, Opcode, From, To) :-
  among(Opcode, "trunc zext sext fptrunc fpext fptoui fptosi uitofp sitofp ptrtoint ptrtoaddr inttoptr bitcast addrspacecast"),
  typed(User, Opcode, 0, From), value_type(User, To).

flaw(User, fn:string:concat(Opcode, " cannot turn ", From, " into ", To)) :- cast(User, Opcode, From, To), impossible(Opcode, From, To).

Decl impossible(Opcode, From, To) descr [deferred(), mode("+", "+", "+")] bound [/string, /type, /type].
impossible(Opcode, From, To) :- Opcode != "bitcast", lanes(From, Count), !lanes(To, Count).
impossible(Opcode, From, To) :- among(Opcode, "trunc fptrunc"), lane_bits(From, Before), lane_bits(To, After), After >= Before.
impossible(Opcode, From, To) :- among(Opcode, "zext sext fpext"), lane_bits(From, Before), lane_bits(To, After), After <= Before.
impossible("addrspacecast", From, To) :- address_space(From, Space), address_space(To, Space).
impossible("ptrtoaddr", From, To) :- address_space(From, Space), data_layout_pointer(_, Space, _, _, _, Width), !lane_bits(To, Width).
impossible("bitcast", From, To) :- !same_bits(From, To).

Decl same_bits(From, To) descr [deferred(), mode("+", "+")] bound [/type, /type].
same_bits(From, To) :- total_bits(From, Bits), total_bits(To, Bits).
same_bits(From, To) :-
  address_space(From, Space), address_space(To, Space), lanes(From, Before), lanes(To, After), fn:greatest(Before, 1) = fn:greatest(After, 1).
same_bits(From, _) :- layout.lane(From, Lane), type_kind(Lane, "byte").
same_bits(_, To) :- layout.lane(To, Lane), type_kind(Lane, "byte").

Decl lane_bits(Type, Bits) descr [deferred(), mode("+", "-")] bound [/type, /number].
lane_bits(Type, Bits) :- layout.lane(Type, Lane), type_bits(Lane, Bits).

Decl address_space(Type, Space) descr [deferred(), mode("+", "-")] bound [/type, /number].
address_space(Type, Space) :- layout.lane(Type, Lane), type_addrspace(Lane, Space).

# Vectors and aggregates

flaw(Select, fn:string:concat("a condition of ", Condition, " cannot select from ", Type)) :-
  typed(Select, "select", 0, Condition), lanes(Condition, Count), Count != 0, value_type(Select, Type), !lanes(Type, Count).
flaw(Insert, fn:string:concat(Vector, " has no element of the type ", Type)) :-
  typed(Insert, "insertelement", 0, Vector), operand_type(Insert, 1, Type), layout.lane(Vector, Lane), differ(Lane, Type).
flaw(Shuffle, "the mask of a shuffle must be a constant vector of i32") :-
  examined(Shuffle, "shufflevector"), operand(Shuffle, 2, Mask), !mask(Mask).
flaw(Shuffle, fn:string:concat("the mask of a shuffle selects element ", Number, " of two vectors of ", Count)) :-
  typed(Shuffle, "shufflevector", 0, Vector), lanes(Vector, Count), Count > 0,
  operand(Shuffle, 2, Mask), constant(Mask, _), operand(Mask, _, Element), int_value(Element, Number), !:range(0, fn:mult(2, Count), Number).

Decl mask(Value) descr [deferred(), mode("+")] bound [/value].
mask(Constant) :- constant(Constant, _), value_type(Constant, Type), type_kind(Type, "vector"), lane_bits(Type, 32), is(Type, /integers).

# The type that the first indices of an extractvalue or insertvalue lead to.
selected(User, 0, Type) :- among(Opcode, "extractvalue insertvalue"), typed(User, Opcode, 0, Type).
selected(User, fn:plus(Position, 1), Part) :- selected(User, Position, Type), aggregate_index(User, Position, Index), part(Type, Index, Part).

flaw(User, fn:string:concat(Type, " has no member ", Index)) :-
  selected(User, Position, Type), aggregate_index(User, Position, Index), !has_member(Type, Index).
flaw(Insert, fn:string:concat("the member has the type ", Member, ", not ", Type)) :-
  selected(Insert, Position, Member), !aggregate_index(Insert, Position, _), operand_type(Insert, 1, Type), differ(Member, Type).

Decl has_member(Type, Index) descr [deferred(), mode("+", "+")] bound [/type, /number].
has_member(Type, Index) :- is(Type, /aggregate), type_length(Type, Length), Index < Length.
