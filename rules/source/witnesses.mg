# What the rest of a module gives away about a type that debug info describes.

Package source!

# A global or a stack slot that holds one whole struct or union, and asks for no alignment of its own.
instance(Type, Storage, Lowered) :-
  housed(Variable, Storage, Lowered), !stated_align(Variable, _), !md_number(Variable, "arg", _), refers(Variable, "type", Declared),
  plainly(Declared, Type), size(Type, Bytes), layout.size(Lowered, Bytes).

housed(Variable, Global, Lowered) :- global_variable(Global, Variable), global_type(Global, Lowered), !property(Global, "section", _).
housed(Variable, Slot, Lowered) :-
  dbg_record(Record, _, "declare"), storage.piece(Record, Slot, /address, 0, /whole), dbg_variable(Record, Variable),
  inst(Slot, _, "alloca"), type_operand(Slot, Lowered).

# A struct or union behind typedefs and qualifiers that leave its alignment alone.
plainly(Type, Type) :- record(Type).
plainly(Declared, Type) :- aligned_like(Declared, Next), !kind(Declared, "array"), plainly(Next, Type).

# No type is more aligned than one of its variables.
variable_align(Type, Least) :-
  instance(Type, Storage, _), property(Storage, "align", Bytes) |> do fn:group_by(Type), let Least = fn:min(Bytes).

# Clang gives a variable just the alignment of its type. A few targets raise it, and optimisation does where code uses it.
witnessed_align(Type, Bytes) :-
  variable_align(Type, Bytes), module_of(Type, Module), clang(Module, _), !raises_alignment(Module), has_untouched(Type),
  rounded_size(Type, Size), fn:mod(Size, Bytes) = 0.

has_untouched(Type) :- instance(Type, _, _), module_of(Type, Module), !optimised(Module).
has_untouched(Type) :- instance(Type, Global, _), global(Global, "variable", _), !operand(_, _, Global).

optimised(Module) :- named_metadata(Module, "llvm.dbg.cu", _, Unit), md_keyword(Unit, "isOptimized", "true").

# A multiple of a struct's alignment. Microsoft's 32-bit layout does not round up the size of a class with virtual bases.
rounded_size(Type, fn:if(fn:unrounded(Type), 0, fn:size(Type))) :- record(Type).

unrounded(Class) :- has_virtual_base(Class), microsoft(Class), word(Class, 32).

raises_alignment(Module) :- target.family(Module, "aarch64"), target.os(Module, "windows").
raises_alignment(Module) :- target.family(Module, "s390x").
raises_alignment(Module) :- target.os(Module, "aix").

# Clang and Flang name an IR struct after its source type, but drop template arguments and add a number where names clash.
ir_struct(Struct, Type) :- named_after(Struct, Module, Name), only_type(Module, Name, Type), layout.size(Struct, Size), size(Type, Size).

named_after(Struct, Module, Stem) :-
  type_kind(Struct, "struct"), entity_name(Struct, Name), module_of(Struct, Module),
  :string:captures(Name, "^(?:struct[.]|class[.]|union[.]|_Q[A-Za-z0-9_]*T)(.*?)(?:[.][0-9]+)?$", [Stem]).

# The one struct of a module that a name or a mangled name can mean.
only_type(Module, Name, Type) :- namesakes(Module, Name, 1, Type).

namesakes(Module, Name, Count, First) :-
  known_as(Type, Name), module_of(Type, Module) |> do fn:group_by(Module, Name), let Count = fn:count(), let First = fn:min(Type).

known_as(Type, Name) :- record(Type), occupied(Type), title(Type, Name).
known_as(Type, Name) :- record(Type), occupied(Type), md_string(Type, "identifier", Name).

# A variable also tells the struct of a template's instance.
lowered(Class, Struct) :- ir_struct(Struct, Class).
lowered(Class, Struct) :- instance(Class, _, Struct), entity_name(Struct, _).

# Clang makes a second struct, without the tail padding, where something else may lie in that.
trimmed(Class, Struct) :- only_type(Module, Name, Class), named_after(Struct, Module, fn:string:concat(Name, ".base")).

# The type of the field at a bit of that struct.
lowered_field(Class, fn:mult(Bytes, 8), Field) :-
  lowered(Class, Struct), type_field(Struct, Index, Field), entity_name(Field, _), layout.field_offset(Struct, Index, Bytes).
