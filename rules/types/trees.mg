# Trees as entries and as text. Text is made once for each cell, and then joined for each tree.

Package types!

# A value's tree is a list of views. That of its target counts only if it is a Pointer.
views(Value, [Bytes, Target]) :- with_target(Value, Bytes, Target).
views(Value, [Bytes]) :- bytes_view(Value, Bytes), !with_target(Value, _, _).
views(Value, []) :- viewed(Value), !bytes_view(Value, _).

with_target(Value, Bytes, Target) :- target_view(Value, Target), bytes_view(Value, Bytes), wildcard(Bytes, [], "Pointer", _).

any_tree(Views) :- views(_, Views).
tree_view(Views, View) :- any_tree(Views), :list:member(View, Views).

tree_entry(Views, fn:list:append(Prefix, Offset), Type, Certainty) :-
  tree_view(Views, View), cell(View, [Prefix, Start, Runs, Shows]), placed_entry(Start, Runs, Shows, Offset, Type, Certainty).

# A style tells which entries are written, by what their cell shows and how certain they are, and what follows each.
Decl style(Shows, Certainty, Suffix) descr [parameter()].

plain(/all, /sure, "").
plain(/all, /assumed, "").
proofs(/all, /sure, "").
proofs(/sure, /sure, "").
marked(/all, /assumed, "?").
marked(Shows, Certainty, Suffix) :- proofs(Shows, Certainty, Suffix).

Decl plain_text(Views, Text) descr [instance("text", {/style: "plain"})].
Decl proven_text(Views, Text) descr [instance("text", {/style: "proofs"})].
Decl marked_text(Views, Text) descr [instance("text", {/style: "marked"})].

# A phrase has the entries of a cell with their last steps only, and an item their whole paths.
spelling(Shows, Offset, Type, Certainty, fn:pair(Offset, fn:string:concat("[", Offset, "]:", Type, Suffix))) :-
  any_entry(Offset, Type, Certainty), style(Shows, Certainty, Suffix).

shown_entry(Start, Runs, Shows, Offset, Type, Certainty) :- placed(Start, Runs, Shows), placed_entry(Start, Runs, Shows, Offset, Type, Certainty).
any_entry(Offset, Type, Certainty) :- shown_entry(_, _, _, Offset, Type, Certainty).

phrase(Start, Runs, Shows, Phrase) :-
  shown_entry(Start, Runs, Shows, Offset, Type, Certainty), spelling(Shows, Offset, Type, Certainty, Word)
  |> do fn:group_by(Start, Runs, Shows), let Words = fn:collect(Word), let Phrase = fn:string:join(fn:list:seconds(Words), ", ").

item(Cell, fn:pair(fn:list:append(Prefix, Start), fn:string:replace(Phrase, "[", Lead, -1))) :-
  any_cell(Cell), Cell = [Prefix, Start, Runs, Shows], phrase(Start, Runs, Shows, Phrase), lead(Prefix, Lead).

lead([], "[").
lead([ -1], "[-1,").
lead(Prefix, fn:string:concat("[", fn:string:join(Prefix, ","), ",")) :- inner_path(Prefix).

# A style that leaves out a pointer leaves out its target too.
opened(Views) :- any_tree(Views), :list:at(Views, 0, Bytes), cell(Bytes, Cell), item(Cell, _).

items(Views, Items) :- opened(Views), tree_view(Views, View), cell(View, Cell), item(Cell, Item) |> do fn:group_by(Views), let Items = fn:collect(Item).

text(Views, fn:string:concat("{", fn:string:join(fn:list:seconds(Items), ", "), "}")) :- items(Views, Items).
text(Views, "{}") :- any_tree(Views), !opened(Views).

Decl entry(Value, Path, Type, Mark)
  descr [doc(`One entry of a value's marked tree. Path is a list of offsets, and Mark is "proven" or "assumed".`),
         example(`types.entry(Value, Path, "Pointer", Mark)`)]
  bound [/value, /list, /string, /string].
entry(Value, Path, Type, fn:if(fn:eq(Certainty, /sure), "proven", "assumed")) :-
  views(Value, Views), tree_entry(Views, Path, Type, Certainty), !result(_, Value).

Decl proven_entry(Tree, Path, Type)
  descr [doc("One entry of a text that proven_tree or proven_result gives. Many values share a tree, so this has far fewer rows than entry."),
         example("types.proven_entry(Tree, Path, Type)")]
  bound [/string, /list, /string].
proven_entry(Tree, Path, Type) :- spokesman(Tree, Views), tree_entry(Views, Path, Type, /sure).

spokesman(Tree, First) :- proven_text(Views, Tree), Tree != "{}" |> do fn:group_by(Tree), let First = fn:min(Views).

Decl proven_result(Function, Tree)
  descr [doc("The proven tree of what a function returns."),
         example("types.proven_result(Function, Tree)")]
  bound [/function, /string].
proven_result(Function, Tree) :- result(Function, Result), views(Result, Views), proven_text(Views, Tree).

Decl tree(Value, Tree)
  descr [doc("The type tree of a parameter, an instruction's result or a global variable, in Enzyme's notation: all entries, proven or assumed."),
         example("types.tree(Value, Tree)")]
  bound [/value, /string].
tree(Value, Tree) :- views(Value, Views), plain_text(Views, Tree), !result(_, Value).

Decl proven_tree(Value, Tree)
  descr [doc("The entries of a value's tree that hold for every caller and are free of conflict."),
         example("types.proven_tree(Value, Tree)")]
  bound [/value, /string].
proven_tree(Value, Tree) :- views(Value, Views), proven_text(Views, Tree), !result(_, Value).

Decl marked_tree(Value, Tree)
  descr [doc(`A value's tree with "?" after each assumed entry. A proven entry stays beside an assumed wildcard that covers it.`),
         example("types.marked_tree(Value, Tree)")]
  bound [/value, /string].
marked_tree(Value, Tree) :- views(Value, Views), marked_text(Views, Tree), !result(_, Value).
