# What a module says of itself and of its globals, as LLVM 3.7 can take it.

Package dxil37!

module_flag(Position, Flag, Name) :- named_metadata(_, "llvm.module.flags", Position, Flag), md_operand_string(Flag, 1, Name).

# The behaviours Max and Min came later. Warning takes their place.
edit.set_field(Flag, 0, "i32 2") :-
  stage("downgrade"), module_flag(_, Flag, _), md_operand(Flag, 0, Behaviour), int_value(Behaviour, Number), Number > 6.

# LLVM 3.7 writes DWARF up to version 4.
edit.set_field(Flag, 2, "i32 4") :-
  stage("downgrade"), module_flag(_, Flag, "Dwarf Version"), md_operand(Flag, 2, Version), int_value(Version, Number), Number > 4.

# These announce forms of debug info that LLVM 3.7 lacks.
edit.drop_field([/named, "llvm.module.flags"], Position) :-
  stage("downgrade"), module_flag(Position, _, Name), :list:member(Name, ["DWARF64", "debug-info-assignment-tracking"]).

# Of all globals, only a function with a body takes attachments, and !dbg is not among them.
edit.drop_attachment(Global, "dbg") :- stage("downgrade"), global(Global, _, _), attachment(Global, "dbg", _).
edit.drop_attachment(Global, Name) :- stage("downgrade"), global(Global, _, _), !function(Global, _), attachment(Global, Name, _).
