# Trees as entries and as text.

Package types!

# The entries of a view that a style shows. Suffix marks an assumed one.
Decl styled(View, Style, Path, Type, Suffix) descr [private()] bound [/list, /string, /list, /any, /string].
styled(View, "all", Path, Type, "") :- style("all"), entry_of(View, Path, Type, _), !swallowed(View, Path, Type, _).
styled(View, "proven", Path, Type, "") :- style("proven"), marked(View, Path, Type, 0).
styled(View, "marked", Path, Type, Suffix) :- style("marked"), marked(View, Path, Type, Assumed), Suffix = fn:string:substring("?", 0, Assumed).

Decl style(Style) descr [private()] bound [/string].
style(Style) :- :list:member(Style, ["all", "proven", "marked"]).

Decl marked(View, Path, Type, Assumed) descr [private()] bound [/list, /list, /any, /number].
marked(View, Path, Type, 0) :- entry_of(View, Path, Type, 0), !swallowed(View, Path, Type, 0).
marked(View, Path, Type, 1) :- entry_of(View, Path, Type, 1), !swallowed(View, Path, Type, _).

# The entries behind a pointer start with -1.
Decl leading(View, Lead) descr [private()] bound [/list, /string].
leading(View, "[") :- bytes_view(_, View).
leading(View, "[-1,") :- target_view(_, View), depth_limit(Depth), Depth > 1.

Decl spelling(Lead, Path, Type, Suffix, Item) descr [private()] bound [/string, /list, /any, /string, /any].
spelling(Lead, Path, Type, Suffix, fn:pair(Path, fn:string:concat(Lead, fn:string:join(Path, ","), "]:", Type, Suffix))) :- spelled_entry(Lead, Path, Type, Suffix).

Decl spelled_entry(Lead, Path, Type, Suffix) descr [private()] bound [/string, /list, /any, /string].
spelled_entry(Lead, Path, Type, Suffix) :- styled(View, _, Path, Type, Suffix), leading(View, Lead).

Decl items(View, Lead, Style, Items) descr [private()] bound [/list, /string, /string, /list].
items(View, Lead, Style, Items) :-
  styled(View, Style, Path, Type, Suffix), leading(View, Lead), spelling(Lead, Path, Type, Suffix, Item) |> do fn:group_by(View, Lead, Style), let Items = fn:collect(Item).

# A value's views, with [] for one that it lacks. Only a Pointer shows its target.
Decl views(Value, Views) descr [private()] bound [/value, /any].
views(Value, fn:pair(Bytes, Target)) :- with_target(Value, Bytes, Target).
views(Value, fn:pair(Bytes, [])) :- bytes_view(Value, Bytes), !with_target(Value, _, _).
views(Value, fn:pair([], [])) :- viewed(Value), !bytes_view(Value, _).

Decl with_target(Value, Bytes, Target) descr [private()] bound [/value, /list, /list].
with_target(Value, Bytes, Target) :- target_view(Value, Target), bytes_view(Value, Bytes), entry_of(Bytes, [ -1], "Pointer", _).

Decl distinct_views(Views, Bytes, Target) descr [private()] bound [/any, /list, /list].
distinct_views(Views, Bytes, Target) :- views(_, Views), :match_pair(Views, Bytes, Target).

Decl items_or_none(View, Lead, Style, Items) descr [private(), deferred(), mode("+", "+", "+", "-")] bound [/list, /string, /string, /list].
items_or_none(View, Lead, Style, Items) :- items(View, Lead, Style, Items).
items_or_none(View, Lead, Style, []) :- !items(View, Lead, Style, _).

Decl text(Views, Style, Text) descr [private()] bound [/any, /string, /string].
text(Views, Style, fn:string:concat("{", fn:string:join(fn:list:seconds(fn:list:concat(Own, Behind)), ", "), "}")) :-
  distinct_views(Views, Bytes, Target), style(Style), items_or_none(Bytes, "[", Style, Own), items_or_none(Target, "[-1,", Style, Behind).

Decl tree(Value, Tree)
  descr [doc("The type tree of a parameter, an instruction's result or a global variable, in Enzyme's notation: all entries, proven or assumed."),
         example("types.tree(Value, Tree)")]
  bound [/value, /string].
tree(Value, Tree) :- views(Value, Views), text(Views, "all", Tree), !result(_, Value).

Decl proven_tree(Value, Tree)
  descr [doc("The entries of a value's tree that hold for every caller and are free of conflict."),
         example("types.proven_tree(Value, Tree)")]
  bound [/value, /string].
proven_tree(Value, Tree) :- views(Value, Views), text(Views, "proven", Tree), !result(_, Value).

Decl marked_tree(Value, Tree)
  descr [doc(`A value's tree with "?" after each assumed entry. A proven entry stays beside an assumed wildcard that covers it.`),
         example("types.marked_tree(Value, Tree)")]
  bound [/value, /string].
marked_tree(Value, Tree) :- views(Value, Views), text(Views, "marked", Tree), !result(_, Value).

Decl entry_at(Views, Path, Type, Assumed) descr [private()] bound [/any, /list, /any, /number].
entry_at(Views, Path, Type, Assumed) :- distinct_views(Views, Bytes, _), marked(Bytes, Path, Type, Assumed).
entry_at(Views, fn:list:cons(-1, Path), Type, Assumed) :- distinct_views(Views, _, Target), leading(Target, "[-1,"), marked(Target, Path, Type, Assumed).

Decl tree_entry(Value, Path, Type, Mark)
  descr [doc(`One entry of a value's marked tree. Path is a list of offsets, and Mark is "proven" or "assumed".`),
         example(`types.tree_entry(Value, Path, "Pointer", Mark)`)]
  bound [/value, /list, /string, /string].
tree_entry(Value, Path, Type, Mark) :- views(Value, Views), entry_at(Views, Path, Type, Assumed), mark(Assumed, Mark), !result(_, Value).
