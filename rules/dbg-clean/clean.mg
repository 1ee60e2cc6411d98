# Removes the debug records that tell a debugger nothing. Calls of debug
# intrinsics are records too.
#
# A record assigns a location to some bits of an instance: a source variable in
# one inlined copy of its function. Three kinds of record are redundant, each
# among those that the kinds before it leave: overwritten, repeated and
# premature ones. Nothing is compared across blocks.
#
# Other packs read `redundant` and make their own edits from it.

Package dbg_clean!

Decl redundant(Record)
  descr [
    doc("A debug record that can go without changing what a debugger shows. The pack deletes these."),
    example("dbg_clean.redundant(Record), ir_line(Record, Line)")
  ]
  bound [/record].

redundant(Record) :- overwritten(Record).
redundant(Record) :- repeated(Record).
redundant(Record) :- premature(Record).

edit.delete(Record) :- redundant(Record).

# An instance is a variable and the call site of its inlined copy, or /none.

Decl call_site(Record, CallSite)
  descr [
    doc("The inlinedAt of a record's location, or /none. With the variable, it tells which inlined copy the record is about."),
    example("dbg_variable(Record, Variable), dbg_clean.call_site(Record, CallSite)"),
    deferred(), mode("+", "-")
  ]
  bound [/record, /any].

call_site(Record, CallSite) :- dbg_location(Record, Location), inlined_at(Location, CallSite).
call_site(Record, /none) :- dbg_location(Record, Location), !inlined_at(Location, _).

# What may go. Under assignment tracking, an assign record that shares its id
# with a store says when the stack slot is up to date, whatever its value is.
# One without a store is as a value record.

Decl assignment(Record) descr [private(), deferred()] bound [/record].

assignment(Record) :- dbg_record(Record, _, "value").
assignment(Record) :- dbg_record(Record, _, "assign").

Decl linked(Record) descr [private()] bound [/record].

linked(Record) :- dbg_assign(Record, Id, _), attachment(_, "DIAssignID", Id).

# The offset operand of old intrinsics changes their meaning, so those stay too.
Decl plain(Record) descr [private(), deferred(), mode("+")] bound [/record].

plain(Record) :- assignment(Record), !linked(Record), !displaced(Record).

Decl displaced(Record) descr [private()] bound [/record].

displaced(Record) :- dbg_offset(Record, Offset), Offset != 0.
