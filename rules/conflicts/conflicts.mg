# Bytes that are used as two types, such as an integer and a double.
#
# These are the conflicts of the types pack. Automatic differentiation stops at them, and where
# no union is involved they often break strict aliasing.

Package conflicts [private_by_default()]!
Use instrumented!

finding.description("type-conflict", "The same bytes have two types whenever the value is computed.").
finding.description("possible-type-conflict", "The same bytes have two types, one of which is assumed or holds on some paths only.").
finding.severity("possible-type-conflict", "note").

rule("proven", "type-conflict").
rule("assumed", "possible-type-conflict").

# Of the two origins, the later in the text gets the finding.
clash(Rule, Later, Type, Earlier, Other) :-
  either(Mark, Later, Type, Earlier, Other), :precedes([Earlier, Other], [Later, Type]), rule(Mark, Rule),
  !within_library(Later, Earlier).

# What a library does among its own functions is not the project's to change.
Decl within_library(One, Other) descr [deferred(), mode("+", "+")] bound [/entity, /entity].
within_library(One, Other) :- in_library(One), in_library(Other).

Decl in_library(Origin) descr [deferred(), mode("+")] bound [/entity].
in_library(Origin) :- block_item(Origin, Block, _), block(Block, Function), project.foreign(Function).
in_library(Origin) :- param(Origin, Function, _), project.foreign(Function).

either(Mark, Origin, Type, OtherOrigin, Other) :- types.conflict(_, _, Type, Origin, Other, OtherOrigin, Mark).
either(Mark, Origin, Type, OtherOrigin, Other) :- types.conflict(_, _, Other, OtherOrigin, Type, Origin, Mark).

finding(Rule, Later, fn:string:concat("bytes that are ", Other, " elsewhere are ", Type, " here")) :- clash(Rule, Later, Type, _, Other).
finding.related(Rule, Later, Earlier, Earlier, fn:string:concat("they are ", Other, " here")) :- clash(Rule, Later, _, Earlier, Other).
