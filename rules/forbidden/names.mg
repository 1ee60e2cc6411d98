# Which functions the names in the settings stand for, and what to call them in a message.

Package forbidden!

listed(/callee, Name) :- callee(Name).
listed(/root, Name) :- root(Name).
listed(/trusted, Name) :- trusted(Name).

# A listed name, a node that it stands for, and the node's own name by which it does.
matches(Node, Name, Text) :- spelled(Node, Text), denotes(Name, Text).
matches([/named, Text], Name, Text) :- bare_name(Text), callee(Name), denotes(Name, Text).

spelled(Function, Text) :- symbol_text(Function, Text).
spelled(Function, Text) :- library.source_name(Function, Symbol), may_match(Symbol, _), demangled(Symbol, Text).
spelled(Subprogram, Text) :- inlined_name(Subprogram, Symbol), demangled(Symbol, Text).
spelled(Subprogram, Symbol) :- inlined_name(Subprogram, Symbol).
# An asm label changes the symbol, and debug info keeps the name.
spelled(Function, Name) :- labelled(Subprogram, Name), attachment(Function, "dbg", Subprogram), global(Function, "function", _).

labelled(Subprogram, Name) :- md_string(Subprogram, "linkageName", Symbol), !mangled(Symbol), md_string(Subprogram, "name", Name).

symbol_text(Function, Symbol) :- calls.denotes(Global, Function), global(Global, _, Symbol).
symbol_text(Function, Name) :- calls.denotes(Global, Function), global(Global, _, Symbol), may_match(Symbol, _), Name = fn:demangle(Symbol).

# To demangle every symbol is dear. But a symbol holds its identifiers as they are written.
Decl may_match(Symbol, Role) descr [deferred(), mode("+", "-")].
may_match(Symbol, Role) :- telltale(Role, Word), :string:contains(Symbol, Word).

telltale(Role, fn:if(fn:ends_in_identifier(Name, Word), Word, "")) :- listed(Role, Name).

ends_in_identifier(Name, Word) :-
  last_word(Name, Word), :string:matches(Name, "^[\\w:*]*\\w([(].*)?$"), !:string:contains(Name, "operator"), !:string:contains(fn:encoded_words(), Word).

Decl encoded_words(Text) descr [constant(`
  allocator basic_string basic_istream basic_ostream basic_iostream operator new delete co_await const volatile
  void bool wchar_t char8_t char16_t char32_t short unsigned long float double __int128`)].

Decl mangled(Symbol) descr [deferred(), mode("+")].
mangled(Symbol) :- :string:matches(Symbol, "^(_Z|_R[A-Z]|\x01?[?])").

Decl demangled(Symbol, Text) descr [deferred(), mode("+", "-")].
demangled(Symbol, Text) :- Text = fn:demangle(Symbol).
demangled(Symbol, Text) :- names.microsoft(Symbol, Text).

# Names of which there may be no function.
bare_name(Text) :- called_word(_, Text).
bare_name(Text) :- calls.jumps_to(_, Text).
bare_name(Text) :- library.substitute(_, Text).
bare_name(Text) :- global(_, "ifunc", Text).
bare_name("alloca").
bare_name("malloc").

# Matching

text(Text) :- spelled(_, Text).
text(Text) :- bare_name(Text).

denotes(Name, Name) :- listed(_, Name).
denotes(Name, Text) :- candidate(Name, Text), shortened(Text, Short), pattern(Name, Regex), :string:captures(Short, Regex, _).
# A function of C has no parameters in its name, and C++ finds it in std.
denotes(Name, Text) :- listed(_, Name), :string:captures(Name, "^(?:(?:std)?::)?(\\w+)(?:[(].*[)])?$", [Text]).

# A cheap test first: the text must hold the name's last word.
candidate(Name, Text) :- last_word(Name, Word), text(Text), :string:contains(Text, Word).

last_word(Name, Word) :- listed(_, Name), :string:captures(Name, "^[^(]*?(\\w*)[^\\w(]*(?:[(]|$)", [Word]).

shortened(Text, Text) :- candidate(_, Text).
shortened(Text, Stem) :- candidate(_, Text), names.stem(Text, Stem).
# Rust's <Type>::method and <Type as Trait>::method
shortened(Text, fn:string:concat(Owner, Method)) :-
  candidate(_, Text), :string:captures(Text, "^<(.*?)(?: as (.*))?>(::.*)$", [Type, Trait, Method]), :list:member(Owner, [Type, Trait]), Owner != "".

# \Q and \E quote what stands between them in a regular expression.
Decl quoted(Name, Regex) descr [deferred(), mode("+", "-")].
quoted(Name, fn:string:concat("\\Q", fn:string:replace(fn:string:replace(Name, "\\E", "\\E\\\\E\\Q", -1), "*", "\\E.*\\Q", -1), "\\E")).

# A name may leave out what the source need not write: a template's arguments and result, ABI tags and inline namespaces.
pattern(Name, fn:string:concat("^", Regex, "$")) :- listed(_, Name), quoted(Name, Regex).
pattern(Name, fn:string:concat("^(?:", Balanced, " )?", Hidden, Path, Extras, Parameters, "$")) :-
  parts(Name, Stem, Parameters), quoted(Stem, Quoted), balanced(12, Balanced),
  Extras = fn:string:concat("(?:\\[abi:\\w+\\])*(?:(?:::| )?<", Balanced, ">)?"),
  Hidden = "(?:\\(anonymous namespace\\)::)?",
  Path = fn:string:replace(Quoted, "::", fn:string:concat("\\E", Extras, "::(?:__\\w+::|_V2::)*", Hidden, "\\Q"), -1).

parts(Name, Stem, "") :- listed(_, Name), :string:captures(Name, "^(?:::)?(.*)$", [Stem]).
parts(Name, Stem, fn:string:concat(Spaced, "(?: const)?")) :-
  listed(_, Name), names.stem(Name, Stem), Written = fn:string:substring(Name, fn:string:len(Stem), fn:string:len(Name)),
  quoted(fn:string:replace(fn:string:replace(fn:string:replace(Written, ", ", ",", -1), " *", "*", -1), " &", "&", -1), Quoted),
  Spaced = fn:string:replace(Quoted, ",", ", ", -1).

# Text whose angle brackets are paired, as far as a depth.
Decl balanced(Depth, Regex) bound [/number, /string].
balanced(0, ".*").
balanced(fn:plus(Depth, 1), fn:string:concat("(?:[^<>]|<", Inner, ">)*")) :- balanced(Depth, Inner), Depth < 12.

# Titles

Decl title(Node, Title) descr [deferred(), mode("+", "-")].
title(Node, Title) :- source_title(Node, Title).
title(Function, Title) :- !source_title(Function, _), names.symbol(Function, Title).

source_title(Node, Title) :- matches(Node, _, Text), !by_symbol(Node), Plain = fn:demangle(Text) |> do fn:group_by(Node), let Title = fn:min(Plain).

# An intrinsic that copies or fills is called by its symbol, since a copy that nobody wrote has it too.
by_symbol(Function) :- matches(Function, _, Text), symbol_text(Function, Text).
by_symbol(Function) :- bulk_intrinsic(Function).

finding.related("forbidden-call", Call, [2], Call, fn:string:concat("this is what a call of '", Name, "' becomes")) :-
  violation(Call, _, Function), bulk_intrinsic(Function), library.source_name(Function, Name), callee(Name), !global(Function, _, Name).
