# Reading the tables of models. A line is
#
#     NAME...: RESULT(PARAMETER...) EFFECT...
#
# and applies to a function that library.provides under one of the names, if its type fits. An
# intrinsic is named without its type suffixes, and may have further parameters.
#
#     in out inout   a pointer that is read, written, or both     ptr   one that is neither
#     code2          a function that is called with 2 arguments   list  a va_list
#     int            16 or 32 bits         size  as wide as an address       num  any integer
#     real           a float               any   whatever the ABI made of it
#     void           no result             ...   further arguments
#
# An effect is a relation of models.mg, with the positions of arguments. The others are bytes for
# length, size for allocation_size, and prints and scans for format.
#
# The tables are strings so that they cost little: only the lines that a module needs are taken apart.

Package library!

Decl table(Text)
  descr [doc("Models of functions, one a line, as in `strlen: size(in)`."),
         example("library.table(Text)")]
  bound [/string].

Decl listed(Name, Model)
  descr [doc("A name that the tables have, and what follows its colon."),
         example(`library.listed("memcpy", Model)`)]
  bound [/string, /string].
listed(Name, Model) :-
  table(Text), :list:member(Line, fn:string:split(Text, "\n")), fn:string:split(Line, ": ") = [Names, Model], word(Names, _, Name).

Decl word(Text, Position, Word) descr [deferred(), mode("+", "-", "-")].
word(Text, Position, Word) :- :list:at(fn:string:split(Text, " "), Position, Word), Word != "".

candidate(Function, Model) :- provides(Function, Name), !intrinsic(Function), listed(Name, Model).
candidate(Function, Model) :-
  intrinsic(Function), declaration(Function, Symbol), Words = fn:string:split(Symbol, "."), :list:at(Words, Last, _),
  listed(fn:string:join(fn:list:slice(Words, 0, fn:plus(Last, 1)), "."), Model).

parts(Model, Result, Parameters, Effects) :-
  candidate(_, Model), :string:captures(Model, "^(\\w+)[(]([^)]*)[)](.*)$", [Result, Parameters, Effects]).

expects(Model, Index, Word) :- parts(Model, _, Parameters, _), word(Parameters, Index, Word), Word != "...".

variadic(Model) :- parts(Model, _, Parameters, _), :string:ends_with(Parameters, "...").

# Whether a model fits

modelled(Function, Model) :- candidate(Function, Model), !misfit(Function, Model).

misfit(Function, Model) :-
  candidate(Function, Model), parts(Model, Word, _, _), global_type(Function, Signature), type_element(Signature, Type), !admits(Word, Function, Type).
misfit(Function, Model) :- candidate(Function, Model), expects(Model, Index, _), !parameter_type(Function, Index, _).
misfit(Function, Model) :-
  candidate(Function, Model), expects(Model, Index, Word), parameter_type(Function, Index, Type), !admits(Word, Function, Type).
misfit(Function, Model) :-
  candidate(Function, Model), !intrinsic(Function), parameter_type(Function, Index, _), !expects(Model, Index, _), !takes_more(Function, Model).
misfit(Function, Model) :-
  candidate(Function, Model), prototyped(Function), global_type(Function, Signature), flag(Signature, "vararg"), !variadic(Model).

Decl takes_more(Function, Model) descr [deferred(), mode("+", "+")].
takes_more(Function, Model) :- variadic(Model), !prototyped(Function).

# Only its calls show the parameters of an intrinsic that is not declared, or of C's `int f();`.
Decl parameter_type(Function, Index, Type) descr [deferred(), mode("+", "-", "-")].
parameter_type(Function, Index, Type) :- global_type(Function, Signature), type_field(Signature, Index, Type).
parameter_type(Function, Index, Type) :- !prototyped(Function), call(Call, Function), call_arg(Call, Index, Argument), value_type(Argument, Type).

Decl prototyped(Function) descr [deferred(), mode("+")].
prototyped(Function) :- global_type(Function, Signature), type_field(Signature, 0, _).
prototyped(Function) :- global_type(Function, Signature), !flag(Signature, "vararg").

Decl admits(Word, Function, Type) descr [deferred(), mode("+", "+", "+")].
admits(Word, _, Type) :- stands_for_kind(Word, Kind), type_kind(Type, Kind).
admits(Word, Function, Vector) :- intrinsic(Function), stands_for_kind(Word, Kind), layout.lane(Vector, Lane), type_kind(Lane, Kind).
admits("any", _, _).
admits("list", _, _).
admits("int", _, Type) :- type_kind(Type, "integer"), type_bits(Type, Bits), :list:member(Bits, [16, 32]).
admits("size", Function, Type) :- type_kind(Type, "integer"), type_bits(Type, Bits), address_bits(Function, Bits).

address_bits(Function, Bits) :- candidate(Function, _), module_of(Function, Module), data_layout_pointer(Module, 0, _, _, _, Bits).

stands_for_kind(Word, "pointer") :- :list:member(Word, ["in", "out", "inout", "ptr", "code0", "code1", "code2", "code3", "code4"]).
stands_for_kind("num", "integer").
stands_for_kind("real", "float").
stands_for_kind("void", "void").

# What a model says

parameter(Function, Index, Word) :- modelled(Function, Model), expects(Model, Index, Word).

effect(Function, Verb, fn:string:split(Arguments, ",")) :-
  modelled(Function, Model), parts(Model, _, _, Effects), word(Effects, _, Effect),
  :string:captures(Effect, "^(\\w+)[(]?([^)]*)", [Verb, Arguments]).

Decl slot(Text, Slot) descr [deferred(), mode("+", "-")].
slot(Text, Index) :- :string:to_number(Text, Index).
slot("return", "return").

unary(Function, Verb, Index) :- effect(Function, Verb, [Text]), :string:to_number(Text, Index).

Decl two(Arguments, First, Second) descr [deferred(), mode("+", "-", "-")].
two([One, Other], First, Second) :- :string:to_number(One, First), :string:to_number(Other, Second).

Decl three(Arguments, First, Second, Third) descr [deferred(), mode("+", "-", "-", "-")].
three([One, Other, Last], First, Second, Third) :- two([One, Other], First, Second), :string:to_number(Last, Third).
