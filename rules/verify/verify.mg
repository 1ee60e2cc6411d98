# What makes a module invalid to LLVM's parser or verifier. Every rewrite checks its result with this pack.
#
# A rule speaks only where LLVM surely objects, so a module without faults here may still have a rare one.
# Messages name no local value, since edits renumber those: a rewrite tells the faults that its
# input had by their messages. scope.mg says what is looked at, and each other file holds one kind of check.
#
# The rules know LLVM 22. A rewrite's result must be readable for the release that llvm.ident names, from 14 on;
# if the input already has a later word, or names no release, the newest counts. A word that the input uses is
# allowed everywhere. A module with typed pointers must keep to them, and without a name its release is 14.
# Intrinsics of a single target, such as llvm.x86.*, are taken to be as they are declared. With opaque pointers
# a call may differ from its callee, as LLVM allows. SIL is only read again, which finds undefined values.
#
# `go test ./rewrite -run RandomEdits -seeds 5000` holds random edits against opt; -modules takes modules of your own.

Package verify [private_by_default()]!

Decl fault(Entity, Message, Other)
  descr [doc("A reason for LLVM to reject the module. Other is what the entity is at odds with, or the entity itself."),
         example("verify.fault(Entity, Message, _)")]
  bound [/entity, /string, /entity].
fault(Entity, Message, Entity) :- flaw(Entity, Message), !nameless(Entity).
fault(Entity, Message, Other) :- conflict(Entity, Other, Message), !nameless(Entity).

# The other files derive these two.
Decl flaw(Entity, Message) bound [/entity, /string].
Decl conflict(Entity, Other, Message) bound [/entity, /entity, /string].

# What differs between versions of LLVM

Decl other_dialect()
  descr [doc("The module is not for a current LLVM, so its words and its metadata go unchecked. A rewrite states this if its rules derive edit.unverifiable."),
         example("verify.other_dialect()"), open()].

Decl unknown_word(Entity, Message)
  descr [doc("The faults that are about a word that LLVM lacks. A rewrite allows the words that its input has, which may be from a later LLVM."),
         example("verify.unknown_word(Entity, Message)")]
  bound [/entity, /string].

flaw(Entity, Message) :- unknown_word(Entity, Message), !other_dialect().

Decl metadata_conflict(Entity, Other, Message) bound [/entity, /entity, /string].

metadata_conflict(Entity, Entity, Message) :- metadata_flaw(Entity, Message).

conflict(Entity, Other, Message) :- !other_dialect(), metadata_conflict(Entity, Other, Message), module(Module, _), !early_debug_info(Module).
unknown_word(Entity, Message) :- !other_dialect(), unknown_debug_word(Entity, Message), module(Module, _), !early_debug_info(Module).

# Debug info of LLVM 3.8 and earlier follows other rules. Without a column, this would be derived before any fault is found.
early_debug_info(Module) :- module(Module, _), !md_field(_, "unit"), md_number(_, "emissionKind", _).
early_debug_info(Module) :-
  module(Module, _), !md_field(_, "unit"), md_keyword(_, "tag", Tag), among(Tag, "DW_TAG_auto_variable DW_TAG_arg_variable").

# A constant, a type or a node that is written in place has no line of its own, so its flaws are shown where it is used.

Decl nameless(Entity) descr [deferred(), mode("+")] bound [/entity].
nameless(Constant) :- constant(Constant, _).
nameless(Type) :- type_kind(Type, _), !entity_name(Type, _).
nameless(Node) :- md_node(Node, _), !ir_line(Node, _).

flawed_part(Part, Message) :- flaw(Part, Message), nameless(Part).
flawed_part(Part, Message) :- conflict(Part, _, Message), nameless(Part).
flawed_part(Whole, Message) :- invalid(), flawed_part(Part, Message), contains(Whole, Part), nameless(Whole).

invalid() :- flaw(_, _).
invalid() :- conflict(_, _, _).

fault(Whole, Message, Part) :- flawed_part(Part, Message), contains(Whole, Part), !nameless(Whole).

Decl contains(Whole, Part) descr [deferred(), mode("-", "+")] bound [/entity, /entity].
contains(User, Value) :- operand(User, _, Value).
contains(Global, Value) :- initializer(Global, Value).
contains(Function, Value) :- function_data(Function, _, Value).
contains(Record, Value) :- dbg_operand(Record, _, Value).
contains(Record, Node) :- dbg_expression(Record, Node).
contains(Record, Node) :- dbg_assign(Record, _, Node).
contains(Record, Node) :- dbg_variable(Record, Node).
contains(Item, Node) :- dbg_location(Item, Node).
contains(Owner, Node) :- attachment(Owner, _, Node).
contains(Node, Part) :- md_ref(Node, _, Part).
contains(Node, Part) :- md_operand(Node, _, Part).
contains(Value, Type) :- value_type(Value, Type).
contains(User, Type) :- type_operand(User, Type).
contains(Global, Type) :- global_type(Global, Type).
contains(Type, Part) :- type_element(Type, Part).
contains(Type, Part) :- type_field(Type, _, Part).

# Tables of words are written as sentences.
Decl among(Word, Words) descr [deferred(), mode("-", "+")] bound [/string, /string].
among(Word, Words) :- :list:member(Word, fn:string:split(fn:string:replace(Words, "\n", " ", -1), " ")), Word != "".
