# Removes the debug records that tell a debugger nothing. Calls of debug
# intrinsics are records too.
#
# A record assigns a location to some bits of an instance: a source variable in
# one inlined copy of its function. Three kinds of record are redundant, each
# among those that the kinds before it leave: overwritten, repeated and
# premature ones. Nothing is compared across blocks, nor across a coroutine's
# suspend point or the instruction after it. Declare and label records stay.
#
# Other packs read `redundant` and make their own edits from it.

Package dbg_clean [private_by_default()]!

Decl redundant(Record)
  descr [doc("A debug record that can go without changing what a debugger shows. The pack deletes these."),
         example("dbg_clean.redundant(Record), ir_line(Record, Line)")]
  bound [/record].
redundant(Record) :- overwritten(Record).
redundant(Record) :- repeated(Record).
redundant(Record) :- premature(Record).

edit.delete(Record) :- redundant(Record).

# What may go. Under assignment tracking, an assign record that shares its id
# with a store says when the stack slot is up to date, whatever its value is.
# One without a store is as a value record.

Decl assignment(Record) descr [deferred()] bound [/record].
assignment(Record) :- dbg_record(Record, _, "value").
assignment(Record) :- dbg_record(Record, _, "assign").

# The offset operand of old intrinsics changes their meaning, so those stay too.
# So does SIL, where a variable's only record must stay even if it is undef.
Decl plain(Record) descr [deferred(), mode("+")] bound [/record].
plain(Record) :- assignment(Record), !dbg.linked(Record), !displaced(Record), !dbg.sil_record(Record).

displaced(Record) :- dbg_offset(Record, Offset), Offset != 0.
