# What type-based alias metadata promises. The optimiser relies on it, so a program that breaks it is already wrong.
#
# A tag says that an access is of a scalar type, at an offset in a base type. This reads clang's format.

Package alloc!

tag(Tag, Base, Access, Offset) :-
  attachment(_, "tbaa", Tag), md_operand(Tag, 0, Base), md_operand(Tag, 1, Access), md_operand(Tag, 2, Constant), int_value(Constant, Offset),
  md_operand_string(Base, 0, _).

Decl has_own_type(Inst) descr [deferred(), mode("+")].
has_own_type(Inst) :- attachment(Inst, "tbaa", Tag), tag(Tag, _, Type, _), !md_operand_string(Type, 0, "omnipotent char").

# A scalar's parent is written as its one field.

tagged_type(Type) :- tag(_, Type, _, _).
tagged_type(Type) :- tag(_, _, Type, _).
tagged_type(Field) :- field_of(_, _, Field).

field_of(Type, Offset, Field) :-
  tagged_type(Type), md_operand(Type, Index, Field), md_node(Field, _), md_operand(Type, fn:plus(Index, 1), Constant), int_value(Constant, Offset).

ancestor(Type, Type) :- tag(_, _, Type, _).
ancestor(Type, Parent) :- ancestor(Type, Child), field_of(Child, 0, Parent).

root_of(Type, Root) :- ancestor(Type, Root), !field_of(Root, _, _).

# The types that an access lies in, from its base type down through its scalar type to the root.
lies_in(Tag, Base, Offset) :- tag(Tag, Base, _, Offset).
lies_in(Tag, Field, fn:minus(Offset, Start)) :-
  lies_in(Tag, Type, Offset), field_starts(Type, Starts), sorted.last_up_to(Starts, Offset, Start), field_of(Type, Start, Field), Field != Type.

field_starts(Type, Starts) :- field_of(Type, Offset, _) |> do fn:group_by(Type), let Starts = fn:collect_distinct(Offset).

# As in LLVM, one access must lie in the other's base type, and there at its offset.
Decl tags_apart(Inst, Other) descr [deferred(), mode("+", "+")].
tags_apart(Inst, Other) :-
  attachment(Inst, "tbaa", Tag), attachment(Other, "tbaa", OtherTag), tag_root(Tag, Root), tag_root(OtherTag, Root),
  !may_lie_at(Tag, OtherTag), !may_lie_at(OtherTag, Tag), !common_field(Tag, OtherTag).

# C programs cast between structs that begin alike, whatever the standard says.
Decl common_field(Tag, Other) descr [deferred(), mode("+", "+")].
common_field(Tag, Other) :- tag(Tag, _, Type, Offset), tag(Other, _, Type, Offset).

tag_root(Tag, Root) :- tag(Tag, _, Type, _), root_of(Type, Root).

Decl may_lie_at(Tag, Other) descr [deferred(), mode("+", "+")].
may_lie_at(Tag, Other) :- tag(Other, Base, _, Offset), lies_in(Tag, Base, Offset).
may_lie_at(Tag, Other) :- tag(Other, Type, Type, _), lies_in(Tag, Type, _).
