# Trees as entries and as text.

Package types!

# How a style shows a cell whose entries are all there (""), or only the proven ones.
Decl rendering(Style, Only, Rendering) descr [private()] bound [/string, /string, /string].
rendering("all", "", "all").
rendering("marked", "", "marked").
rendering("marked", "proven", "proven").
rendering("proven", "", "proven").
rendering("proven", "proven", "proven").

Decl suffix(Rendering, Assumed, Suffix) descr [private()] bound [/string, /number, /string].
suffix(Rendering, 0, "") :- rendering(_, _, Rendering).
suffix("all", 1, "").
suffix("marked", 1, "?").

# Each entry is written after a comma, and with its last step only. A phrase is the text of a cell,
# split where the steps before that go.
Decl words(Rendering, Start, Runs, Words) descr [private(), demand([Rendering])] bound [/string, /number, /list, /list].
words(Rendering, Start, Runs, Words) :-
  suffix(Rendering, Assumed, Suffix), placed_entry(Start, Runs, Offset, Type, Assumed), spelling(Offset, Type, Suffix, Word)
  |> do fn:group_by(Rendering, Start, Runs), let Words = fn:collect(Word).

Decl spelling(Offset, Type, Suffix, Word) descr [private(), demand([])] bound [/number, /any, /string, /any].
spelling(Offset, Type, Suffix, fn:pair(Offset, fn:string:concat(", [", Offset, "]:", Type, Suffix))) :-
  offset_type(Offset, Type), :list:member(Suffix, ["", "?"]).

Decl offset_type(Offset, Type) descr [private()] bound [/number, /any].
offset_type(Offset, Type) :- placed_entry(_, _, Offset, Type, _).

Decl phrase(Rendering, Start, Runs, Parts) descr [private(), demand([Rendering])] bound [/string, /number, /list, /list].
phrase(Rendering, Start, Runs, fn:string:split(fn:string:join(fn:list:seconds(Words), ""), "[")) :-
  words(Rendering, Start, Runs, Words).

# A view is of a value's own bytes ("["), or of its target ("[-1,").
Decl side(View, Side) descr [private(), demand([])] bound [/list, /string].
side(View, "[") :- view_pair(_, View, _).
side(View, "[-1,") :- view_pair(_, _, View).

Decl lead(Side, Prefix, Text) descr [private(), demand([])] bound [/string, /list, /string].
lead(Side, [], Side) :- :list:member(Side, ["[", "[-1,"]).
lead(Side, Prefix, fn:string:concat(Side, fn:string:join(Prefix, ","), ",")) :-
  level_path(Prefix), :list:member(Side, ["[", "[-1,"]).

Decl sided(Cell, Side) descr [private(), demand([])] bound [/list, /string].
sided(Cell, Side) :- cell(View, Cell, _), side(View, Side).

Decl item(Rendering, Cell, Side, Item) descr [private(), demand([Rendering])] bound [/string, /list, /string, /any].
item(Rendering, Cell, Side, fn:pair(fn:list:append(Prefix, Start), fn:string:join(Parts, Lead))) :-
  sided(Cell, Side), cell_parts(Cell, Prefix, Start, Runs), phrase(Rendering, Start, Runs, Parts), lead(Side, Prefix, Lead).

Decl items(Style, View, Side, Items) descr [private(), demand([Style])] bound [/string, /list, /string, /list].
items(Style, View, Side, Items) :-
  rendering(Style, Only, Rendering), cell(View, Cell, Only), side(View, Side), item(Rendering, Cell, Side, Item)
  |> do fn:group_by(Style, View, Side), let Items = fn:collect(Item).

# A value's views, with [] for one that it lacks. Only a Pointer shows its target.
Decl views(Value, Views) descr [private(), demand([])] bound [/value, /any].
views(Value, fn:pair(Bytes, Target)) :- with_target(Value, Bytes, Target).
views(Value, fn:pair(Bytes, [])) :- bytes_view(Value, Bytes), !with_target(Value, _, _).
views(Value, fn:pair([], [])) :- viewed(Value), !bytes_view(Value, _).

Decl with_target(Value, Bytes, Target) descr [private(), demand([])] bound [/value, /list, /list].
with_target(Value, Bytes, Target) :-
  target_view(Value, Target), bytes_view(Value, Bytes), wildcard(Bytes, [], "Pointer", _), depth_limit(Depth), Depth > 1.

Decl view_pair(Views, Bytes, Target) descr [private(), demand([])] bound [/any, /list, /list].
view_pair(Views, Bytes, Target) :- views(_, Views), :match_pair(Views, Bytes, Target).

Decl opening(Style, View, Text) descr [private(), demand([Style])] bound [/string, /list, /string].
opening(Style, View, fn:string:concat("{", fn:string:substring(Text, 2, fn:string:len(Text)))) :-
  items(Style, View, "[", Items), Text = fn:string:join(fn:list:seconds(Items), "").

Decl text(Style, Views, Text) descr [private(), demand([Style])] bound [/string, /any, /string].
text(Style, Views, "{}") :- rendering(Style, "", _), view_pair(Views, Bytes, _), !opening(Style, Bytes, _).
text(Style, Views, fn:string:concat(Own, "}")) :-
  view_pair(Views, Bytes, Target), opening(Style, Bytes, Own), !items(Style, Target, "[-1,", _).
text(Style, Views, fn:string:join(fn:list:concat([Own], fn:list:seconds(Behind), ["}"]), "")) :-
  view_pair(Views, Bytes, Target), opening(Style, Bytes, Own), items(Style, Target, "[-1,", Behind).

Decl pair_entry(Views, Path, Type, Assumed) descr [private()] bound [/any, /list, /any, /number].
pair_entry(Views, Path, Type, Assumed) :- view_pair(Views, Bytes, _), view_entry(Bytes, Path, Type, Assumed).
pair_entry(Views, fn:list:cons(-1, Path), Type, Assumed) :- view_pair(Views, _, Target), view_entry(Target, Path, Type, Assumed).

Decl view_entry(View, Path, Type, Assumed)
  descr [private(), deferred(), mode("+", "-", "-", "-")] bound [/list, /list, /any, /number].
view_entry(View, fn:list:append(Prefix, Offset), Type, Assumed) :-
  cell(View, Cell, Only), rendering("marked", Only, Rendering), suffix(Rendering, Assumed, _),
  cell_parts(Cell, Prefix, Start, Runs), placed_entry(Start, Runs, Offset, Type, Assumed).

Decl entry(Value, Path, Type, Mark)
  descr [doc(`One entry of a value's marked tree. Path is a list of offsets, and Mark is "proven" or "assumed".`),
         example(`types.entry(Value, Path, "Pointer", Mark)`)]
  bound [/value, /list, /string, /string].
entry(Value, Path, Type, Mark) :-
  views(Value, Views), pair_entry(Views, Path, Type, Assumed), mark(Assumed, Mark), !result(_, Value).

Decl proven_entry(Tree, Path, Type)
  descr [doc("One entry of a text that proven_tree or proven_result gives. Many values share a tree, so this has far fewer rows than entry."),
         example("types.proven_entry(Tree, Path, Type)")]
  bound [/string, /list, /string].
proven_entry(Tree, Path, Type) :- spokesman(Tree, Views), pair_entry(Views, Path, Type, 0).

Decl spokesman(Tree, Views) descr [private()] bound [/string, /any].
spokesman(Tree, First) :- text("proven", Views, Tree) |> do fn:group_by(Tree), let First = fn:min(Views).

Decl proven_result(Function, Tree)
  descr [doc("The proven tree of what a function returns."),
         example("types.proven_result(Function, Tree)")]
  bound [/function, /string].
proven_result(Function, Tree) :- result(Function, Result), views(Result, Views), text("proven", Views, Tree).

Decl tree(Value, Tree)
  descr [doc("The type tree of a parameter, an instruction's result or a global variable, in Enzyme's notation: all entries, proven or assumed."),
         example("types.tree(Value, Tree)")]
  bound [/value, /string].
tree(Value, Tree) :- views(Value, Views), text("all", Views, Tree), !result(_, Value).

Decl proven_tree(Value, Tree)
  descr [doc("The entries of a value's tree that hold for every caller and are free of conflict."),
         example("types.proven_tree(Value, Tree)")]
  bound [/value, /string].
proven_tree(Value, Tree) :- views(Value, Views), text("proven", Views, Tree), !result(_, Value).

Decl marked_tree(Value, Tree)
  descr [doc(`A value's tree with "?" after each assumed entry. A proven entry stays beside an assumed wildcard that covers it.`),
         example("types.marked_tree(Value, Tree)")]
  bound [/value, /string].
marked_tree(Value, Tree) :- views(Value, Views), text("marked", Views, Tree), !result(_, Value).
