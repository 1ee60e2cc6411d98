# What machine a module is for, read from its triple and data layout.
#
# A pack that is for some targets only lists their modules in a relation called applies:
#
#     applies(Module) :- target.family(Module, "arm"), target.os(Module, "none").

Package target [private_by_default()]!

part(Module, Index, Text) :- target_triple(Module, Triple), Triple != "", :list:at(fn:string:split(Triple, "-"), Index, Text).

Decl arch(Module, Arch)
  descr [doc(`The first part of the triple, as it is written: "x86_64", "thumbv6m", "nvptx64".`),
         example("target.arch(Module, Arch)")]
  bound [/module, /string].
arch(Module, Arch) :- part(Module, 0, Arch).

Decl family(Module, Family)
  descr [doc(`The architecture without its version, width or byte order: "x86", "arm", "aarch64", "riscv", "mips", "powerpc", "sparc", "loongarch", "wasm", "bpf", "nvptx", "amdgpu" or "spirv". Any other architecture is its own family.`),
         example(`target.family(Module, "x86")`)]
  bound [/module, /string].
family(Module, fn:if(fn:known_family(Module, Family), Family, Arch)) :- arch(Module, Arch).

known_family(Module, Family) :-
  arch(Module, Arch), :string:captures(Arch, "^(aarch64|riscv|mips|powerpc|sparc|loongarch|wasm|bpf|nvptx|spirv)", [Family]).
known_family(Module, Family) :- arch(Module, Arch), alias(Pattern, Family), :string:captures(Arch, Pattern, _).

alias("^(i[3-9]86$|x86_64|amd64$)", "x86").
alias("^(arm|thumb)(eb)?(v|$)", "arm").
alias("^arm64", "aarch64").
alias("^ppc", "powerpc").
alias("^(amdgcn|amdgpu|r600)", "amdgpu").

Decl os(Module, System)
  descr [doc(`The third part of the triple, without a version number: "linux", "macosx", "none", "cuda".`),
         example(`target.os(Module, "linux")`)]
  bound [/module, /string].
os(Module, System) :-
  system_at(Module, Index), part(Module, Index, Text), :string:captures(Text, "^(.*?)[0-9.]*$", [System]).

Decl environment(Module, Environment)
  descr [doc(`The fourth part of the triple: "gnu", "msvc", "eabihf".`),
         example("target.environment(Module, Environment)")]
  bound [/module, /string].
environment(Module, Environment) :- system_at(Module, Index), part(Module, fn:plus(Index, 1), Environment).

system_at(Module, fn:if(fn:no_vendor(Module), 1, 2)) :- module(Module, _).

# People and some compilers leave the vendor out: thumbv6m-none-eabi, aarch64-linux-android.
no_vendor(Module) :-
  part(Module, 1, Text), !part(Module, 3, _), :string:captures(Text, "^(none|linux|windows|wasi|darwin|fuchsia|[a-z]+bsd)", _).

Decl cpu(Module, Cpu)
  descr [doc("A processor that some function of a module is compiled for."),
         example("target.cpu(Module, Cpu)")]
  bound [/module, /string].
cpu(Module, Cpu) :- string_attribute(Function, "function", "target-cpu", Cpu), module_of(Function, Module).

Decl pointer_bits(Module, Bits)
  descr [doc("The width of a pointer into address space 0."),
         example("target.pointer_bits(Module, Bits)")]
  bound [/module, /number].
pointer_bits(Module, Bits) :- data_layout_pointer(Module, 0, Bits, _, _, _).

Decl endian(Module, Order)
  descr [doc(`The byte order: "little" or "big".`),
         example(`target.endian(Module, "little")`)]
  bound [/module, /string].
endian(Module, Order) :- data_layout_setting(Module, "endian", Order), :list:member(Order, ["little", "big"]).

Decl rust(Module)
  descr [doc("A module that rustc wrote."),
         example("module(Module, _), !target.rust(Module)")]
  bound [/module].
rust(Module) :- named_metadata(Module, "llvm.ident", _, Node), md_operand_string(Node, 0, Producer), :string:starts_with(Producer, "rustc ").
