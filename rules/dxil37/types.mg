# Types that LLVM 3.7 lacks become the nearest that it has. Their sizes and offsets are kept if they are constant.

Package dxil37!

rebuilt(Node, ["!DIBasicType(", [/join, ", ", Fields], ")"]) :- basic_fields(Node, Fields).

basic_fields(Node, Fields) :- basic_field(Node, Field) |> do fn:group_by(Node), let Fields = fn:collect(Field).

basic_field(Node, fn:pair(0, ["name: ", [/text, Node, "name"]])) :- dxil.basic_type(Node, _), md_string(Node, "name", _).
basic_field(Node, fn:pair(1, ["size: ", Bits])) :- dxil.basic_type(Node, _), md_number(Node, "size", Bits).
basic_field(Node, fn:pair(2, ["align: ", Bits])) :- dxil.basic_type(Node, _), md_number(Node, "align", Bits).
basic_field(Node, fn:pair(3, ["encoding: ", Encoding])) :- dxil.basic_type(Node, Encoding).

# Tags. The alternatives of a variant part become members that overlap.

Decl retagged(Kind, Tag, Old) bound [/string, /string, /string].
retagged("DIBasicType", "DW_TAG_string_type", "DW_TAG_base_type").
retagged("DIDerivedType", "DW_TAG_variable", "DW_TAG_member").
retagged("DIDerivedType", "DW_TAG_template_alias", "DW_TAG_typedef").
retagged("DICompositeType", Tag, "DW_TAG_structure_type") :- :list:member(Tag, ["DW_TAG_variant_part", "DW_TAG_variant", "DW_TAG_namelist"]).

gets(Type, "tag", Old) :- retagged(Kind, Tag, Old), md_keyword(Type, "tag", Tag), md_node(Type, Kind).

loses(Type, "extraData") :- md_keyword(Type, "tag", "DW_TAG_template_alias").
loses(Type, "elements") :- md_keyword(Type, "tag", "DW_TAG_namelist").

# A class or union must have a file.
gets(Type, "file", File) :-
  :list:member(Tag, ["DW_TAG_class_type", "DW_TAG_union_type"]), md_keyword(Type, "tag", Tag), !md_ref(Type, "file", _),
  named_metadata(_, "llvm.dbg.cu", 0, Unit), md_ref(Unit, "file", File).

# Encodings end at DW_ATE_UTF.

gets(Type, "encoding", "DW_ATE_UTF") :- md_keyword(Type, "encoding", "DW_ATE_UCS").
gets(Type, "encoding", "DW_ATE_unsigned_char") :- md_keyword(Type, "encoding", "DW_ATE_ASCII").
loses(Type, "encoding") :- md_keyword(Type, "encoding", Word), :string:starts_with(Word, "DW_ATE_HP_").

# Sizes and offsets are bare numbers.

measure(Node, Field) :- :list:member(Field, ["size", "offset", "lowerBound"]), md_ref(Node, Field, _).

gets(Node, Field, Number) :- measure(Node, Field), md_number(Node, Field, Number).
loses(Node, Field) :- measure(Node, Field), !md_number(Node, Field, _).

# The value of an enumerator is signed.
gets(Enumerator, "value", Value) :- md_keyword(Enumerator, "isUnsigned", "true"), md_number(Enumerator, "value", Value), Value < 0.

# A subrange has a count, which is -1 if it is not a constant.

rebuilt(Subrange, "!DISubrange(count: -1)") :- md_node(Subrange, "DIGenericSubrange").

gets(Subrange, "count", Count) :- md_node(Subrange, "DISubrange"), md_ref(Subrange, "count", _), md_number(Subrange, "count", Count).
gets(Subrange, "count", fn:if(fn:bounded(Subrange, Count), Count, -1)) :- uncounted(Subrange).

uncounted(Subrange) :- md_node(Subrange, "DISubrange"), !md_number(Subrange, "count", _).

bounded(Subrange, 0) :- bounds(Subrange, Lower, Upper), Upper < Lower.
bounded(Subrange, Count) :-
  bounds(Subrange, Lower, Upper), Upper >= Lower, Count = fn:wrap:plus(fn:wrap:minus(Upper, Lower), 1), Count > 0.

bounds(Subrange, Lower, Upper) :- md_number(Subrange, "upperBound", Upper), md_number(Subrange, "lowerBound", Lower).
bounds(Subrange, Lower, Upper) :- md_number(Subrange, "upperBound", Upper), !md_field(Subrange, "lowerBound"), only_origin(Lower).

# Without a lower bound, the language says where arrays start. A node does not say whose it is, so all units must agree.

origin(fn:if(fn:counts_from_one(Language), 1, 0)) :- language(_, "language", Language).

Decl counts_from_one(Language) descr [deferred(), mode("+")] bound [/string].
counts_from_one(Language) :- :string:matches(Language, "^DW_LANG_(Ada|Cobol|Fortran|Julia|Modula|Pascal|PLI)").

only_origin(0) :- origin(0), !origin(1).
only_origin(1) :- origin(1), !origin(0).

# In LLVM 3.7 a lower bound that is left out is 0 in every language. A module with named emission kinds is later.
gets(Subrange, "lowerBound", 1) :-
  only_origin(1), md_keyword(_, "emissionKind", _), md_node(Subrange, "DISubrange"), !md_field(Subrange, "lowerBound").
gets(Subrange, "lowerBound", 1) :- only_origin(1), uncounted(Subrange), bounded(Subrange, _), !md_field(Subrange, "lowerBound").
