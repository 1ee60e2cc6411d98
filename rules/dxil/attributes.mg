# DXIL knows the attributes of LLVM 3.7. The others go, from functions and calls alike,
# unless the program needs them. String attributes stay.

Package dxil!

Decl kept_attribute(Name)
  descr [doc("A keyword attribute that stays: DXIL has it, or LLVM's verifier or the ABI needs it. Add your own."),
         example("attribute(Owner, _, Name, _), !dxil.kept_attribute(Name)"),
         open()]
  bound [/string].
kept_attribute(Name) :- :list:member(Name, [
  "align", "alignstack", "alwaysinline", "builtin", "byval", "cold", "convergent", "dereferenceable",
  "dereferenceable_or_null", "inalloca", "inlinehint", "inreg", "jumptable", "memory", "minsize", "naked", "nest",
  "noalias", "nobuiltin", "noduplicate", "noimplicitfloat", "noinline", "nonlazybind", "nonnull", "noredzone",
  "noreturn", "nounwind", "optnone", "optsize", "readnone", "readonly", "returned", "returns_twice", "safestack",
  "sanitize_address", "sanitize_memory", "sanitize_thread", "signext", "sret", "ssp", "sspreq", "sspstrong",
  "uwtable", "zeroext"]).

# DXIL lacks these, but without them the module is invalid, passes arguments in another way,
# or gains undefined behaviour.
kept_attribute(Name) :- :list:member(Name, [
  "byref", "denormal_fpenv", "elementtype", "hybrid_patchable", "noext", "null_pointer_is_valid", "preallocated",
  "strictfp", "swiftasync", "swifterror", "swiftself"]).

edit.drop_attribute(Owner, Slot, Name) :-
  stage("lower"), attribute(Owner, Slot, Name, _), !kept_attribute(Name),
  !global(Owner, "variable", _), !needed_here(Owner, Name).

# A string attribute names this function, and the verifier checks its kind.
needed_here(Function, "allockind") :- string_attribute(_, "function", "alloc-variant-zeroed", Symbol), global(Function, "function", Symbol).
