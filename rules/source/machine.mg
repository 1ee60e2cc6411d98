# What a target and a compiler decide about layout, and debug info does not say.

Package source!

# Classes are laid out as Microsoft's compiler does, and not by the Itanium ABI.
Decl microsoft(Node) descr [deferred(), mode("+")] bound [/metadata].
microsoft(Node) :- module_of(Node, Module), target.os(Module, "windows"), target.environment(Module, Name), :string:starts_with(Name, "msvc").

Decl word(Node, Bits) descr [deferred(), mode("+", "-")] bound [/metadata, /number].
word(Node, Bits) :- module_of(Node, Module), target.pointer_bits(Module, Bits).

clang(Module, Oldest) :-
  named_metadata(Module, "llvm.dbg.cu", _, Unit), md_string(Unit, "producer", Producer), !:string:contains(Producer, "rustc"),
  :string:captures(Producer, "clang version ([0-9]+)", [Digits]), :string:to_number(Digits, Version)
  |> do fn:group_by(Module), let Oldest = fn:min(Version).

# The alignment of a type that has no parts.
natural_align(Type, Bytes) :- unit(Type, Class, Bits), module_of(Type, Module), unit_align(Module, Class, Bits, Bytes).
natural_align(Type, fn:gcd(fn:div(Bits, 8), Most)) :-
  unit(Type, Class, Bits), Bits >= 8, module_of(Type, Module), !unit_align(Module, Class, Bits, _), limit(Module, Class, Most).

# The machine's value that such a type is made of.
unit(Type, "float", Bits) :- encoding(Type, "DW_ATE_float"), bits(Type, Bits).
unit(Type, "float", fn:div(Bits, 2)) :- encoding(Type, "DW_ATE_complex_float"), bits(Type, Bits).
unit(Type, "integer", Bits) :- encoding(Type, Encoding), !:string:ends_with(Encoding, "float"), bits(Type, Bits), !wide_bit_int(Type).
unit(Type, "integer", fn:div(Bits, 2)) :- complex_integer(Type), bits(Type, Bits).
unit(Type, "bit-int", Bits) :- wide_bit_int(Type), bits(Type, Bits).
unit(Type, "pointer", Bits) :- :list:member(Kind, ["pointer", "other"]), kind(Type, Kind), bits(Type, Bits).
unit(Type, "pointer", fn:least(Bits, Word)) :- kind(Type, "member_pointer"), bits(Type, Bits), word(Type, Word).
unit(Type, "vector", Bits) :- vector(Type), bits(Type, Bits).

vector(Type) :- md_keyword(Type, "flags", "DIFlagVector"), kind(Type, "array").

# DWARF has no encoding for these, so compilers take the first that is left to vendors.
complex_integer(Type) :- kind(Type, "scalar"), md_number(Type, "encoding", 128).

wide_bit_int(Type) :- kind(Type, "scalar"), bits(Type, Bits), Bits > 64, name(Type, Name), :string:matches(Name, "_(Bit|Ext)Int").

# C's 128-bit integers do not follow the data layout, which long aligned them to 8 bytes.
Decl unit_align(Module, Class, Bits, Bytes) bound [/module, /string, /number, /number].
unit_align(Module, "integer", Bits, fn:div(Abi, 8)) :- data_layout_align(Module, "integer", Bits, Abi, _), Bits <= 64, Abi >= 8.
unit_align(Module, "float", Bits, fn:div(Abi, 8)) :- data_layout_align(Module, "float", Bits, Abi, _), Abi >= 8.
unit_align(Module, "pointer", Bits, fn:div(Abi, 8)) :- data_layout_pointer(Module, 0, Bits, Abi, _, _), Abi >= 8.

# Any other value is aligned to its size, up to a limit.
limit(Module, Class, Bytes) :- own_limit(Module, Class, Bytes).
limit(Module, Class, Bytes) :- usual_limit(Module, Class, Bytes), !own_limit(Module, Class, _).

usual_limit(Module, Class, 16) :- module(Module, _), :list:member(Class, ["integer", "float", "pointer"]).
usual_limit(Module, "vector", 4096) :- module(Module, _).
usual_limit(Module, "bit-int", Bytes) :- unit_align(Module, "integer", 64, Bytes).
usual_limit(Module, "atomic", fn:div(Bits, 4)) :- target.pointer_bits(Module, Bits).

own_limit(Module, "vector", 8) :- target.family(Module, "arm"), !android(Module), unit_align(Module, "integer", 64, 8).
own_limit(Module, "vector", 16) :- target.family(Module, "aarch64").
own_limit(Module, "bit-int", 16) :- target.family(Module, "aarch64").
own_limit(Module, "integer", 8) :- target.family(Module, "s390x").
own_limit(Module, "atomic", 16) :- target.family(Module, "riscv").
own_limit(Module, "atomic", 4) :- target.arch(Module, Arch), :string:matches(Arch, "^((thumb|arm)v[0-9.]+e?m|mips(el)?$|powerpc(le)?$)").

android(Module) :- target.environment(Module, Name), :string:starts_with(Name, "android").

apple(Module) :- target_triple(Module, Triple), :string:contains(Triple, "-apple-").

# An _Atomic type that the machine can update in one step is padded to a power of two, and aligned to that.
promoted(Atomic, Bytes) :-
  tag(Atomic, "DW_TAG_atomic_type"), bare(Atomic, Plain), bits(Plain, Bits), Bytes = fn:bit:ceil(fn:div(Bits, 8)),
  module_of(Atomic, Module), limit(Module, "atomic", Most), Bytes <= Most.
