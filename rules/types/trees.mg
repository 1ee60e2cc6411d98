# Trees as entries and as text.
#
# A tree has three styles: /plain lists all entries, /marked puts "?" after the assumed ones, and
# /proofs leaves those out. Text is made once for each cell, and then joined for each view.

Package types!

# How a style writes a cell that shows /all its entries, or only the /sure ones.
rendering(/plain, /all, /plain).
rendering(/marked, /all, /marked).
rendering(/marked, /sure, /proofs).
rendering(/proofs, /all, /proofs).
rendering(/proofs, /sure, /proofs).

suffix(Rendering, /sure, "") :- rendering(_, _, Rendering).
suffix(/plain, /assumed, "").
suffix(/marked, /assumed, "?").

# Each entry is written after a comma, and with its last step only. A phrase is the text of a cell,
# split where the steps before that go.
Decl words(Rendering, Start, Runs, Words) descr [demand([Rendering])].
words(Rendering, Start, Runs, Words) :-
  suffix(Rendering, Certainty, Suffix), placed_entry(Start, Runs, Offset, Type, Certainty), spelling(Offset, Type, Suffix, Word)
  |> do fn:group_by(Rendering, Start, Runs), let Words = fn:collect(Word).

spelling(Offset, Type, Suffix, fn:pair(Offset, fn:string:concat(", [", Offset, "]:", Type, Suffix))) :-
  offset_type(Offset, Type), :list:member(Suffix, ["", "?"]).

offset_type(Offset, Type) :- placed_entry(_, _, Offset, Type, _).

Decl phrase(Rendering, Start, Runs, Parts) descr [demand([Rendering])].
phrase(Rendering, Start, Runs, fn:string:split(fn:string:join(fn:list:seconds(Words), ""), "[")) :-
  words(Rendering, Start, Runs, Words).

# A view is of a value's own bytes ("["), or of its target ("[-1,").
side(View, "[") :- view_pair(_, View, _).
side(View, "[-1,") :- view_pair(_, _, View).

lead(Side, [], Side) :- :list:member(Side, ["[", "[-1,"]).
lead(Side, Prefix, fn:string:concat(Side, fn:string:join(Prefix, ","), ",")) :-
  level_path(Prefix), :list:member(Side, ["[", "[-1,"]).

sided(Cell, Side) :- cell(View, Cell, _), side(View, Side).

Decl item(Rendering, Cell, Side, Item) descr [demand([Rendering])].
item(Rendering, Cell, Side, fn:pair(fn:list:append(Prefix, Start), fn:string:join(Parts, Lead))) :-
  sided(Cell, Side), Cell = [Prefix, Start, Runs], phrase(Rendering, Start, Runs, Parts), lead(Side, Prefix, Lead).

Decl items(Style, View, Side, Items) descr [demand([Style])].
items(Style, View, Side, Items) :-
  rendering(Style, Shows, Rendering), cell(View, Cell, Shows), side(View, Side), item(Rendering, Cell, Side, Item)
  |> do fn:group_by(Style, View, Side), let Items = fn:collect(Item).

# A value's views, with [] for one that it lacks. Shows a Pointer shows its target.
Decl views(Value, Views) descr [demand([])].
views(Value, fn:pair(Bytes, Target)) :- with_target(Value, Bytes, Target).
views(Value, fn:pair(Bytes, [])) :- bytes_view(Value, Bytes), !with_target(Value, _, _).
views(Value, fn:pair([], [])) :- viewed(Value), !bytes_view(Value, _).

with_target(Value, Bytes, Target) :-
  target_view(Value, Target), bytes_view(Value, Bytes), wildcard(Bytes, [], "Pointer", _), depth_limit(Depth), Depth > 1.

view_pair(Views, Bytes, Target) :- views(_, Views), Views = fn:pair(Bytes, Target).

Decl opening(Style, View, Text) descr [demand([Style])].
opening(Style, View, fn:string:concat("{", fn:string:substring(Text, 2, fn:string:len(Text)))) :-
  items(Style, View, "[", Items), Text = fn:string:join(fn:list:seconds(Items), "").

Decl text(Style, Views, Text) descr [demand([Style])].
text(Style, Views, "{}") :- rendering(Style, /all, _), view_pair(Views, Bytes, _), !opening(Style, Bytes, _).
text(Style, Views, fn:string:concat(Own, "}")) :-
  view_pair(Views, Bytes, Target), opening(Style, Bytes, Own), !items(Style, Target, "[-1,", _).
text(Style, Views, fn:string:join(fn:list:concat([Own], fn:list:seconds(Behind), ["}"]), "")) :-
  view_pair(Views, Bytes, Target), opening(Style, Bytes, Own), items(Style, Target, "[-1,", Behind).

pair_entry(Views, Path, Type, Certainty) :- view_pair(Views, Bytes, _), view_entry(Bytes, Path, Type, Certainty).
pair_entry(Views, fn:list:cons(-1, Path), Type, Certainty) :- view_pair(Views, _, Target), view_entry(Target, Path, Type, Certainty).

Decl view_entry(View, Path, Type, Certainty) descr [deferred(), mode("+", "-", "-", "-")].
view_entry(View, fn:list:append(Prefix, Offset), Type, Certainty) :-
  cell(View, Cell, Shows), rendering(/marked, Shows, Rendering), suffix(Rendering, Certainty, _),
  Cell = [Prefix, Start, Runs], placed_entry(Start, Runs, Offset, Type, Certainty).

Decl entry(Value, Path, Type, Mark)
  descr [doc(`One entry of a value's marked tree. Path is a list of offsets, and Mark is "proven" or "assumed".`),
         example(`types.entry(Value, Path, "Pointer", Mark)`)]
  bound [/value, /list, /string, /string].
entry(Value, Path, Type, fn:if(fn:eq(Certainty, /sure), "proven", "assumed")) :-
  views(Value, Views), pair_entry(Views, Path, Type, Certainty), !result(_, Value).

Decl proven_entry(Tree, Path, Type)
  descr [doc("One entry of a text that proven_tree or proven_result gives. Many values share a tree, so this has far fewer rows than entry."),
         example("types.proven_entry(Tree, Path, Type)")]
  bound [/string, /list, /string].
proven_entry(Tree, Path, Type) :- spokesman(Tree, Views), pair_entry(Views, Path, Type, /sure).

spokesman(Tree, First) :- text(/proofs, Views, Tree) |> do fn:group_by(Tree), let First = fn:min(Views).

Decl proven_result(Function, Tree)
  descr [doc("The proven tree of what a function returns."),
         example("types.proven_result(Function, Tree)")]
  bound [/function, /string].
proven_result(Function, Tree) :- result(Function, Result), views(Result, Views), text(/proofs, Views, Tree).

Decl tree(Value, Tree)
  descr [doc("The type tree of a parameter, an instruction's result or a global variable, in Enzyme's notation: all entries, proven or assumed."),
         example("types.tree(Value, Tree)")]
  bound [/value, /string].
tree(Value, Tree) :- views(Value, Views), text(/plain, Views, Tree), !result(_, Value).

Decl proven_tree(Value, Tree)
  descr [doc("The entries of a value's tree that hold for every caller and are free of conflict."),
         example("types.proven_tree(Value, Tree)")]
  bound [/value, /string].
proven_tree(Value, Tree) :- views(Value, Views), text(/proofs, Views, Tree), !result(_, Value).

Decl marked_tree(Value, Tree)
  descr [doc(`A value's tree with "?" after each assumed entry. A proven entry stays beside an assumed wildcard that covers it.`),
         example("types.marked_tree(Value, Tree)")]
  bound [/value, /string].
marked_tree(Value, Tree) :- views(Value, Views), text(/marked, Views, Tree), !result(_, Value).
