# Target extension types. LLVM lays each out as an ordinary type that it chooses by the name;
# a name that it does not know is unsized.

Package layout!

target(Type, Name) :- type_kind(Type, "target"), property(Type, "name", Name).

# The integer parameters of a target type, from 0.
parameter(Type, Index, Value) :-
  target(Type, _), property(Type, "parameters", Text),
  :list:at(fn:string:split(Text, ", "), Index, Digits), :string:to_number(Digits, Value).

# Most types of SPIR-V and DirectX are handles, as are the references of WebAssembly.

points_into(Type, 0) :- target(Type, Name), :string:matches(Name, "^(spirv[.]|dx[.]|wasm[.](extern|func)ref)"), !no_handle(Name).

no_handle(Name) :- :list:member(Name, ["spirv.IntegralConstant", "spirv.Literal", "spirv.Type"]).
no_handle(Name) :- padding(Name).

padding("spirv.Padding").
padding("dx.Padding").

# Others are arrays of integers. spirv.Type states an opcode, a size and an alignment.

integers(Type, Length, 8) :- target(Type, Name), padding(Name), parameter(Type, 0, Length).
integers(Type, fn:div(fn:mult(Size, 8), Bits), Bits) :-
  target(Type, "spirv.Type"), parameter(Type, 1, Size), Size > 0, parameter(Type, 2, Bits), Bits > 0.
integers(Type, 1, 32) :- target(Type, "spirv.Type"), parameter(Type, Index, 0), Index > 0.

integer_width(Type, Bits) :- integers(Type, _, Bits).
shape(Type, fn:mult(Length, fn:align_up(Bytes, Align)), Align, Preferred) :-
  integers(Type, Length, Bits), bytes(Bits, Bytes), integer_align(Type, Align, Preferred).

# The rest are vectors. A RISC-V tuple holds several, each of at least 8 bytes.

scalar(Type, "vector", 128) :- target(Type, "amdgcn.named.barrier").
scalar(Type, "vector", 16) :- target(Type, "aarch64.svcount").
scalar(Type, "vector", fn:mult(fn:greatest(Bytes, 8), Members, 8)) :-
  target(Type, "riscv.vector.tuple"), parameter(Type, 0, Members),
  type_field(Type, 0, Member), type_length(Member, Bytes).

scalable(Type) :- target(Type, "aarch64.svcount").
scalable(Type) :- target(Type, "riscv.vector.tuple").
