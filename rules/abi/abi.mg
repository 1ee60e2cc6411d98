# What changed between two builds for code that was compiled against the older: symbols, signatures and layouts.
#
#     irdl check -p abi --against old/ new/
#
# Exported functions and variables are matched by symbol. Their types are then walked side by side,
# through pointers, members, bases and virtual functions, so a type that no export reaches is free to
# change. Typedefs and qualifiers make no difference.
#
# These break nothing either, and pass:
#
# - new symbols, new constants in an enum, and inline functions and their static data that come and go;
# - other names for members and enums;
# - an enum in place of an integer of its size, or the reverse;
# - a member that a union gains or loses, if its size stays;
# - a void * that comes to name what it points to.
#
# A symbol counts as removed if it has become static or hidden, or has lost its dllexport. A variable must
# not gain or lose thread-locality, or become read-only. A build with only hidden symbols is an error
# without abi.hidden.
#
# A struct that users only point to is compared if the module that exports the pointer defines it, and with
# --whole-program if any module does. Of a class from a system header that is only declared, the size is
# compared. Of a module without debug info, the symbols and the types of the IR are, and the status is 2.
#
# The tests change random C and C++ libraries in 35 ways, and expect a finding just where `abidiff
# --no-added-syms` reports a change. Unlike abidiff 2.2, the pack passes a changed qualifier, since the
# bytes are the same, and an inline function that is gone, since each user has a copy. And it reports these:
#
# - another calling convention, or a class that is now passed by its address;
# - another alignment at the same size, or another width of a bit-field where nothing moves;
# - another type for a member of a union, for an alias, or for a template's argument.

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
