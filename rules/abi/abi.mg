# What changed between two builds for code that was compiled against the older: symbols, signatures and layouts.
#
#     irdl check -p abi --against old/ new/
#
# Exported functions and variables are matched by symbol. Their types are then walked side by side,
# through pointers, members, bases and virtual functions, so a type that no export reaches is free to
# change. Typedefs and qualifiers make no difference.

Package abi [private_by_default()]!
Use builds!
Use instrumented!

Decl hidden()
  descr [doc("State this to count hidden symbols as exported, as they are from a static library."), example("abi.hidden()"), open()].

Decl all_types()
  descr [doc("State this to compare every type that both builds name, even if no export reaches it."), example("abi.all_types()"), open()].

finding.description("abi-layout", "A type's size or alignment has changed, or the place or type of a member, base or virtual function.").
finding.description("abi-enum", "A constant of an enum has another value, or is gone.").
finding.description("abi-signature", "An exported function or variable has another type, calling convention or kind of storage.").
finding.description("abi-removed", "An exported function or variable is no longer defined, or no longer exported.").

Decl age(Entity, Age) descr [deferred(), mode("+", "-")] bound [/entity, /name].
age(Entity, Age) :- module_of(Entity, Module), build(Module, Age).

build(Module, /new) :- builds.new(Module).
build(Module, /old) :- builds.old(Module).

source.apart(Module) :- builds.old(Module).
