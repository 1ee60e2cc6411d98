# The fields of the coarse search. One is [Struct, Offset], and stands for those bytes of every struct of that name.
#
# Unoptimised code names a field where it takes its address, and optimised code in the type-based metadata of a load or store. What is
# written without either goes with its pointer, to every field behind that.

Package flow!

names_field(Gep, [Name, Offset]) :-
  last_field(Gep, fn:pair(_, [Struct, Index])), record_name(Struct, Name), layout.field_offset(Struct, Index, Offset), module_of(Gep, Module),
  !has_tags(Module).

last_field(Gep, Last) :-
  layout.gep_field(Gep, Position, Struct, Index), Any = fn:pair(Position, [Struct, Index]) |> do fn:group_by(Gep), let Last = fn:max(Any).

# All strings of the standard library are of one type, so they had better go with what holds them.
record_name(Struct, fn:list:get(fn:string:split(Name, "."), 1)) :-
  type_kind(Struct, "struct"), entity_name(Struct, Name), :string:matches(Name, "^(struct|class)[.]"), !is_utility(Name).

Decl is_utility(Name) descr [deferred(), mode("+")].
is_utility(Name) :- :string:matches(Name, "std::|__gnu_cxx|va_list|^_ZTSN?(S[ta-s]|9__gnu_cxx)").

has_tags(Module) :- tag_field(Tag, _), attachment(Inst, "tbaa", Tag), module_of(Inst, Module).

accessed_field(Access, Field) :- only_selects(Gep, _), names_field(Gep, Field), operand(Access, _, Gep).
accessed_field(Inst, Field) :- tag_field(Tag, Field), attachment(Inst, "tbaa", Tag), memory.loads(Inst, _, _).
accessed_field(Inst, Field) :- tag_field(Tag, Field), attachment(Inst, "tbaa", Tag), memory.stores(Inst, _, _, _).

# Most addresses of fields serve one load or store, and need no nodes of their own.
only_selects(Gep, Record) :- names_field(Gep, _), !handed_on(Gep), ssa.input(Gep, 0, Record).

handed_on(Gep) :- names_field(Gep, _), operand(User, Index, Gep), !is_address(User, Index).

Decl is_address(Access, Index) descr [deferred(), mode("+", "+")].
is_address(Load, 0) :- inst(Load, _, "load").
is_address(Store, 1) :- inst(Store, _, "store").

# A tag has the outermost struct, and the way in from there passes these offsets.
within_tag(Tag, Struct, Offset) :-
  attachment(_, "tbaa", Tag), md_operand(Tag, 0, Struct), !md_operand(Tag, 1, Struct), md_operand(Tag, 2, Constant), int_value(Constant, Offset).
within_tag(Tag, Member, Rest) :- within_tag(Tag, Struct, Offset), tag_member(Struct, Offset, Member, Rest), !md_operand(Tag, 1, Member).

tag_field(Tag, [Name, Offset]) :-
  within_tag(Tag, Struct, Offset), tag_member(Struct, Offset, Scalar, _), md_operand(Tag, 1, Scalar), md_operand_string(Struct, 0, Name), !is_utility(Name).

Decl tag_member(Struct, Offset, Member, Rest) descr [deferred(), mode("+", "+", "-", "-")].
tag_member(Struct, Offset, Member, fn:minus(Offset, Start)) :-
  member_starts(Struct, Starts), sorted.last_up_to(Starts, Offset, Start), member_from(Struct, Start, Member).

member_from(Struct, Start, Member) :-
  tag_type(Struct), md_operand(Struct, Index, Member), md_node(Member, _), md_operand(Struct, fn:plus(Index, 1), Constant), int_value(Constant, Start).

tag_type(Type) :- attachment(_, "tbaa", Tag), md_operand(Tag, 0, Type).
tag_type(Member) :- member_from(_, _, Member).

member_starts(Struct, Starts) :- member_from(Struct, Start, _) |> do fn:group_by(Struct), let Starts = fn:collect_distinct(Start).

# Who reads a field

addresses(Gep, Field) :- names_field(Gep, Field), !only_selects(Gep, _).
loads_field(Load, Field) :- accessed_field(Load, Field), loaded_from(Load, _).

# Other accesses to a struct, through a pointer whose type its function shows.
shows_field(Base, Field, Offset) :- names_field(Gep, Field), located(Gep, Base, [Offset, _, _]).
shows_field(Base, Field, Offset) :-
  tag_field(Tag, Field), attachment(Inst, "tbaa", Tag), memory.touches(Inst, _, Pointer), located(Pointer, Base, [Offset, _, _]).
shows_field(Object, [Name, Offset], fn:plus(Start, Offset)) :-
  holds_record(Object, Struct, Start), record_name(Struct, Name), layout.field_offset(Struct, _, Offset).

holds_record(Object, Type, 0) :- own_type(Object, Type).
holds_record(Object, Part, fn:plus(Start, Offset)) :-
  holds_record(Object, Struct, Start), layout.field_offset(Struct, Index, Offset), type_field(Struct, Index, Part).
holds_record(Object, Element, Start) :- holds_record(Object, Array, Start), type_kind(Array, "array"), type_element(Array, Element).

reads_record(Inst, Pointer, Field) :-
  reads_plainly(Inst, Pointer, Size), located(Pointer, Base, [Start, _, _]), shows_field(Base, Field, Offset), Start <= Offset, Offset < fn:plus(Start, Size).

reads_plainly(Load, Pointer, Size) :- loaded_from(Load, Pointer), !accessed_field(Load, _), !names_field(Pointer, _), width(Load, Size).
reads_plainly(Call, Pointer, Size) :-
  consumes(Call, Pointer), pointer.is_pointer(Pointer), !as_string(Call, Pointer), !copies_record(Call), length(Call, Pointer, Size).

# A copy to a struct of the same type leaves data in the same field.
copies_record(Call) :-
  block_copy(Call, From, To), known_length(Call, From, _), !holds_characters(To).
