# Calls as they were written. A compiler turns printf into puts, a short memcpy into a store, and
# an assignment into memcpy. Where the source file is at hand, the word at a location settles which it was.

Package forbidden!

called_word(Location, Name) :- source_word(Location, Word, "("), applied_word(Word, Name).

applied_word(Word, Name) :- word_before_bracket(Word), :string:captures(Word, "^(?:(?:::)?std::|::|__builtin_)?(.+)$", [Name]).

word_before_bracket(Word) :- source_word(_, Word, "(").

# Forbidden calls that are no longer calls of their function

# One expression may have several locations.
spot(Location, Name, [Line, Column, Scope, Site]) :- forbidden_word(Location, Name), di_location(Location, Line, Column, Scope), inlined_at(Location, Site).
spot(Location, Name, [Line, Column, Scope]) :- forbidden_word(Location, Name), di_location(Location, Line, Column, Scope), !inlined_at(Location, _).

forbidden_word(Location, Name) :- called_word(Location, Name), callee(Listed), denotes(Listed, Name).

called_at(Spot, Target) :- spot(Location, _, Spot), dbg_location(Call, Location), call_target(Call, Target).
called_at(Spot, Subprogram) :- spot(Site, _, Spot), copy_at(_, Subprogram, Site).

Decl of_c(Callee) descr [deferred(), mode("+")].
of_c(Function) :- global(Function, "function", Symbol), !mangled(Symbol).
of_c(Subprogram) :- defined(Subprogram), !mangled_subprogram(Subprogram), !unqualified(Subprogram).

# The word may also be a method, a pointer or a variable that is being initialised.
other_meaning(Spot) :- called_at(Spot, Callee), !of_c(Callee), !constant(Callee, _), !wrapper(Callee).
other_meaning(Spot) :-
  spot(_, Name, Spot), md_string(Node, "name", Name), md_node(Node, Kind), :list:member(Kind, ["DILocalVariable", "DIDerivedType"]), !called_at(Spot, _).

still_a_call(Spot) :- spot(_, Name, Spot), called_at(Spot, Callee), callee(Listed), denotes(Listed, Name), matches(Callee, Listed, _).

counts(Spot) :- spot(_, Name, Spot), library.expandable(Name).
counts(Spot) :- called_at(Spot, Callee), of_c(Callee).

written_call(Place, Name) :-
  counts(Spot), !other_meaning(Spot), !still_a_call(Spot), spot(Location, Name, Spot) |> do fn:group_by(Spot, Name), let Place = fn:min(Location).

# Calls that nobody wrote

# In a C header's inline wrapper, what counts is the call of the wrapper.
Decl word_at(Inst, Word, Next) descr [deferred(), mode("+", "-", "-")].
word_at(Inst, Word, Next) :- dbg_location(Inst, Location), !in_wrapper(Location, _), source_word(Location, Word, Next).
word_at(Inst, Word, Next) :- dbg_location(Inst, Location), in_wrapper(Location, Site), source_word(Site, Word, Next).

in_wrapper(Location, Site) :- wrapper(Subprogram), copy_at(Location, Subprogram, Site).

wrapper(Subprogram) :-
  defined(Subprogram), md_string(Subprogram, "name", Full), :list:at(fn:string:split(Full, "<"), 0, Name),
  library.expandable(Name), project.foreign(Subprogram), !project.runtime(Subprogram).

Decl call_written(Call, Name) descr [deferred(), mode("+", "-")].
call_written(Call, Name) :- word_at(Call, Word, "("), applied_word(Word, Name).

bulk_intrinsic(Function) :- library.intrinsic(Function), library.whole(Function).

# Whoever names an intrinsic by its symbol wants every call of it.
unwritten(Call, Function) :- role(Function, /callee), call(Call, Function), !named_intrinsic(Function), made_up(Call, Function).

named_intrinsic(Function) :- matches(Function, Name, _), :string:starts_with(Name, "llvm.").

Decl made_up(Call, Function) descr [deferred(), mode("+", "+")].
made_up(Call, Function) :- library.source_name(Function, Name), library.substitute(Name, Original), call_written(Call, Original).
made_up(Call, Function) :- library.intrinsic(Function), no_call_written(Call).
made_up(Call, Function) :- bulk_intrinsic(Function), copies_object(Call), !as_written(Call).

Decl as_written(Call) descr [deferred(), mode("+")].
as_written(Call) :- call_written(Call, Name), call(Call, Function), library.source_name(Function, Name).

# A word in capitals may be a macro.
Decl no_call_written(Call) descr [deferred(), mode("+")].
no_call_written(Call) :- word_at(Call, Word, Next), Next != "(", Next != "", !:string:matches(Word, "^[A-Z][A-Z0-9_]+$").
no_call_written(Call) :- call_written(Call, Name), function(_, Name), !library.expandable(Name).

Decl copies_object(Call) descr [deferred(), mode("+")].
copies_object(Call) :- :list:member(Mark, ["tbaa", "tbaa.struct", "annotation"]), attachment(Call, Mark, _).
copies_object(Call) :-
  call_arg(Call, 1, Value), global(Value, _, Symbol), :string:starts_with(Symbol, "__const."),
  inst(Call, Block, _), block(Block, Caller), attribute(Caller, "function", "optnone", _).
copies_object(Call) :-
  call_arg(Call, 2, Length), int_value(Length, _), inst(Call, Block, _), block(Block, Caller), string_attribute(Caller, "function", "no-builtins", _).

# Calls that may have been forbidden ones, where the source does not settle it

disguised_call(Call, Name) :- role([/named, Name], /callee), library.may_stand_for(Call, Name), !settled(Call, Name), !reported_itself(Call).

Decl settled(Call, Original) descr [deferred(), mode("+", "+")].
settled(Call, _) :- no_call_written(Call).
settled(Slot, "alloca") :- call_written(Slot, "alloca").
settled(Call, _) :- copies_object(Call), call(Call, Function), bulk_intrinsic(Function).
settled(Call, _) :- as_written(Call).
# The calloc that was a malloc has swallowed a memset from another line.
settled(Call, Original) :- call_written(Call, Name), library.substitute(_, Name), Original != "memset".

Decl reported_itself(Call) descr [deferred(), mode("+")].
reported_itself(Call) :- call(Call, Function), role(Function, /callee), !unwritten(Call, Function).

finding.related("forbidden-possible", Call, [2, Name], Call, Message) :-
  disguised_call(Call, Name), call(Call, Function), names.symbol(Function, Symbol),
  Message = fn:string:concat("the compiler turns '", Name, "' into '", Symbol, "'; to tell them apart, build with -O0 -fno-builtin, or with -g and keep the source at hand").
