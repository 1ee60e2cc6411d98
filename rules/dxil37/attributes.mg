# Attributes that LLVM 3.7 has under other names.

Package dxil37!

dxil.kept_attribute("argmemonly").
dxil.kept_attribute("nocapture").

# This is in the stage that drops captures.
edit.set_attribute(Owner, Slot, "nocapture") :- stage("lower"), attribute(Owner, Slot, "captures", "none").

edit.drop_attribute(Owner, "function", "memory") :- stage("operands"), memory(Owner, _).
edit.set_attribute(Owner, "function", Name) :- stage("operands"), memory(Owner, Effects), implies(Effects, Name).

memory(Owner, Effects) :- attribute(Owner, "function", "memory", Effects).

# Effects read "read, argmem: readwrite": an access for all memory, which may be left out, and then exceptions.
implies(Effects, "readnone") :- memory(_, Effects), !accesses(Effects, _).
implies(Effects, "readonly") :- accesses(Effects, _), !:string:contains(Effects, "write").
implies(Effects, "argmemonly") :- accesses(Effects, _), !beyond_arguments(Effects).

accesses(Effects, Part) :- memory(_, Effects), :list:member(Part, fn:string:split(Effects, ",")), !:string:contains(Part, "none").

beyond_arguments(Effects) :- accesses(Effects, Part), !:string:contains(Part, "argmem").
