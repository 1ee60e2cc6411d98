# Where a store was removed or moved, an assign record gives its value. If the slot may change unseen,
# that value goes stale, so poison ends it at the first instruction that might write the slot.
# The search stays within the block, and its terminator counts as such an instruction.

Package dxil!

# Reach is the slot if only its own users can write it, and /anyone if its address may have been kept.
fleeting(Record, Block, Reach) :-
  reach(Slot, Reach), points_into(Address, Slot), dbg_address(Record, Address), !up_to_date(Record, _), has_value(Record),
  dbg_record(Record, Block, _).

reach(Slot, fn:if(fn:captured(Slot), /anyone, Slot)) :- exposed(Slot).

captured(Slot) :- slot_use(User, Index, Slot), !watched(User, Index), !borrows(User, Index).

Decl borrows(User, Index) descr [deferred(), mode("+", "+")] bound [/inst, /number].
borrows(Store, 1) :- inst(Store, _, "store").
borrows(Call, Index) :- library.uncaptured(Call, Index).

hazard(Block, Reach, Inst) :- concerned(Block, Reach, _), terminator(Block, Inst).
hazard(Block, Slot, Inst) :- slot_use(Inst, Index, Slot), inst(Inst, Block, _), concerned(Block, Slot, _), !watched(Inst, Index).
hazard(Block, /anyone, Inst) :-
  concerned(Block, /anyone, _), inst(Inst, Block, Opcode), :list:member(Opcode, ["call", "store", "atomicrmw", "cmpxchg"]),
  !attachment(Inst, "DIAssignID", _), !memory.lifetime(Inst, _, _).

hazards(Block, Reach, Insts) :- hazard(Block, Reach, Inst) |> do fn:group_by(Block, Reach), let Insts = fn:collect(Inst).

concerned(Block, Reach, Variable) :- fleeting(Record, Block, Reach), dbg_variable(Record, Variable).

# The last record of a piece between the hazard before and this one.
last_before(Hazard, Reach, Piece, Last) :-
  concerned(Block, Reach, Variable), dbg_variable(Record, Variable), dbg_record(Record, Block, _), hazards(Block, Reach, Insts),
  dbg.call_site(Record, CallSite), piece(Record, Piece), sorted.first_from(Insts, Record, Hazard)
  |> do fn:group_by(Hazard, Reach, Variable, CallSite, Piece), let Last = fn:max(Record).

expires(Record, Hazard, Piece) :- last_before(Hazard, Reach, Piece, Record), fleeting(Record, _, Reach), !leaves_function(Hazard).

Decl leaves_function(Inst) descr [deferred(), mode("+")] bound [/inst].
leaves_function(Inst) :- inst(Inst, _, Opcode), :list:member(Opcode, ["ret", "unreachable", "resume"]).

edit.insert(/before, Hazard, Record, Text) :-
  stage("lower"), expires(Record, Hazard, Piece), dbg_variable(Record, Variable),
  Text = ["tail call void @llvm.dbg.value(metadata i1 poison, metadata ", Variable, ", metadata ", fn:expression(Piece), ")", [/location, Record]].
