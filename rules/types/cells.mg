# The entries of a view. Its scalars are sorted into cells of one word each. Few cells differ, so
# comparing rivals and going through an Integer byte by byte costs little.

Package types!

# A run in a cell is [Offset, Size, Type, Grade]. One that began in an earlier cell has a negative Offset.
Decl cell_runs(View, Prefix, Start, Runs) descr [private(), demand([])] bound [/list, /list, /number, /list].
cell_runs(View, Prefix, Start, Runs) :-
  run(View, Prefix, Last, Offset, Size, Type, Grade, 0), word(Word), First = fn:div(fn:greatest(Offset, 0), Word),
  End = fn:least(fn:plus(Offset, Size), fn:plus(Last, Word)), End > 0,
  :range(0, fn:minus(fn:div(fn:plus(End, Word, -1), Word), First), Index), Start = fn:mult(fn:plus(First, Index), Word), Start <= Last,
  At = fn:greatest(-1, fn:minus(Offset, Start)),
  Run = [At, fn:minus(fn:least(Word, fn:minus(fn:plus(Offset, Size), Start)), At), Type, Grade]
  |> do fn:group_by(View, Prefix, Start), let Runs = fn:collect_distinct(Run).

Decl runs(Runs) descr [private(), demand([])] bound [/list].
runs(Runs) :- cell_runs(_, _, _, Runs).

# An entry of a cell, at Offset, covers Byte. Integers have an entry for each byte.
Decl covering(Runs, Byte, Offset, Type, Grade)
  descr [private(), demand([]), fundep([Runs, Byte, Offset, Type], [Grade]), merge([Grade], "min")]
  bound [/list, /number, /number, /any, /number].
covering(Runs, Byte, Offset, Type, fn:list:get(Run, 3)) :-
  runs(Runs), :list:member(Run, Runs), below(fn:list:get(Run, 1), Index), Byte = fn:plus(fn:list:get(Run, 0), Index), Byte >= 0,
  Type = fn:list:get(Run, 2), starts_at(Type, fn:list:get(Run, 0), Byte, Offset).

Decl starts_at(Type, First, Byte, Offset)
  descr [private(), deferred(), mode("+", "+", "+", "-")] bound [/any, /number, /number, /number].
starts_at(Type, _, Byte, Byte) :- :list:member(Type, ["Integer", "Anything"]).
starts_at(Type, First, _, First) :- !:list:member(Type, ["Integer", "Anything"]).

# The propagation compares only scalars. The leaves of objects meet their rivals here.
Decl challenged(Runs, Offset, Type, Grade, By) descr [private(), demand([])] bound [/list, /number, /any, /number, /number].
challenged(Runs, Offset, Type, Grade, By) :-
  covering(Runs, Byte, Offset, Type, Grade), covering(Runs, Byte, _, Other, By), Other != Type.

Decl beaten(Runs, Offset, Type) descr [private(), demand([])] bound [/list, /number, /any].
beaten(Runs, Offset, Type) :- challenged(Runs, Offset, Type, Grade, By), By <= Grade.

# Assumed is 0 or 1.
Decl cell_entry(Runs, Offset, Type, Assumed) descr [private(), demand([])] bound [/list, /number, /any, /number].
cell_entry(Runs, Offset, Type, fn:least(1, Grade)) :-
  covering(Runs, Offset, Offset, Type, Grade), !beaten(Runs, Offset, Type), !challenged(Runs, Offset, Type, 0, 1).
cell_entry(Runs, Offset, Type, 1) :- challenged(Runs, Offset, Type, 0, 1), Offset >= 0, !beaten(Runs, Offset, Type).

# Nothing is shown behind a pointer that is in doubt.

Decl doubtful_pointer(Runs, Offset) descr [private(), demand([])] bound [/list, /number].
doubtful_pointer(Runs, Offset) :- challenged(Runs, Offset, "Pointer", Grade, By), By <= fn:greatest(Grade, 1).

Decl closed(View, Prefix) descr [private(), demand([])] bound [/list, /list].
closed(View, fn:list:append(Prefix, fn:plus(Start, Offset))) :-
  doubtful_pointer(Runs, Offset), cell_runs(View, Prefix, Start, Runs).
closed(View, fn:list:append(Prefix, -1)) :- level(View, Path), extends(Path, Prefix, -1), !wildcard(View, Prefix, "Pointer", _).
closed(View, Path) :-
  level(View, Path), extends(Path, Prefix, Step), Step >= 0, wildcard(View, Prefix, Type, _), Type != "Pointer".
closed(View, Path) :- closed(View, Prefix), level(View, Path), extends(Path, Prefix, _).

Decl level(View, Path) descr [private(), demand([])] bound [/list, /list].
level(View, Path) :- followed(View, Path, _, _, _, _, _, _, _).

Decl extends(Path, Prefix, Step) descr [private(), demand([])] bound [/list, /list, /number].
extends(Path, fn:list:slice(Path, 0, Last), fn:list:get(Path, Last)) :- level_path(Path), Last = fn:minus(fn:list:len(Path), 1).

Decl level_path(Path) descr [private()] bound [/list].
level_path(Path) :- level(_, Path).

# A wildcard comes from an array that no other type rivals, or from entries that fill the extent.

Decl array_wildcard(View, Prefix, Type, Grade)
  descr [private(), demand([]), fundep([View, Prefix, Type], [Grade]), merge([Grade], "min")] bound [/list, /list, /any, /number].
array_wildcard(View, Prefix, Type, Grade) :- run(View, Prefix, _, _, _, Type, Grade, 1).

Decl rivalled(View, Prefix, Type) descr [private(), demand([])] bound [/list, /list, /any].
rivalled(View, Prefix, Type) :-
  array_wildcard(View, Prefix, Type, Grade), cell_runs(View, Prefix, _, Runs), best(Runs, Other, By), Other != Type,
  By <= fn:greatest(Grade, 1).
rivalled(View, Prefix, Type) :-
  array_wildcard(View, Prefix, Type, Grade), array_wildcard(View, Prefix, Other, By), Other != Type, By <= fn:greatest(Grade, 1).

Decl best(Runs, Type, Grade) descr [private(), demand([])] bound [/list, /any, /number].
best(Runs, Type, Best) :- covering(Runs, _, _, Type, Grade) |> do fn:group_by(Runs, Type), let Best = fn:min(Grade).

Decl covered(Runs, Type, Bytes, Assumed) descr [private(), demand([])] bound [/list, /any, /number, /number].
covered(Runs, Type, Bytes, Worst) :-
  cell_entry(Runs, _, Type, Assumed), type_width(Type, Width)
  |> do fn:group_by(Runs, Type), let Bytes = fn:sum(Width), let Worst = fn:max(Assumed).

Decl total(View, Type, Bytes, Assumed) descr [private(), demand([])] bound [/list, /any, /number, /number].
total(View, Type, Sum, Worst) :-
  view(View, _, _, Extent, _), Extent > 0, cell_runs(View, [], Start, Runs), Start < Extent, covered(Runs, Type, Bytes, Assumed)
  |> do fn:group_by(View, Type), let Sum = fn:sum(Bytes), let Worst = fn:max(Assumed).

Decl wildcard(View, Prefix, Type, Assumed)
  descr [private(), demand([]), fundep([View, Prefix, Type], [Assumed]), merge([Assumed], "min")]
  bound [/list, /list, /any, /number].
wildcard(View, Prefix, Type, fn:least(1, Grade)) :- array_wildcard(View, Prefix, Type, Grade), !rivalled(View, Prefix, Type).
wildcard(View, [], Type, Assumed) :-
  total(View, Type, Bytes, Assumed), view(View, _, _, Extent, _), Bytes >= Extent, !other_total(View, Type).

Decl other_total(View, Type) descr [private()] bound [/list, /any].
other_total(View, Type) :- total(View, Type, _, _), total(View, Other, _, _), Other != Type.

# A cell is [Prefix, Start, Runs]. A wildcard swallows it, but for its proven entries if the
# wildcard is assumed; then Only is "proven".
Decl cell(View, Cell, Only) descr [private(), demand([])] bound [/list, /list, /string].
cell(View, [Prefix, Start, Runs], "") :-
  cell_runs(View, Prefix, Start, Runs), !wildcard(View, Prefix, _, _), !closed(View, Prefix).
cell(View, [Prefix, Start, Runs], "proven") :-
  wildcard(View, Prefix, _, 1), cell_runs(View, Prefix, Start, Runs), !closed(View, Prefix).
cell(View, [Prefix, -1, [[0, 1, Type, Assumed]]], "") :- wildcard(View, Prefix, Type, Assumed), !closed(View, Prefix).

Decl cell_parts(Cell, Prefix, Start, Runs) descr [private(), demand([])] bound [/list, /list, /number, /list].
cell_parts(Cell, fn:list:get(Cell, 0), fn:list:get(Cell, 1), fn:list:get(Cell, 2)) :- any_cell(Cell).

Decl any_cell(Cell) descr [private()] bound [/list].
any_cell(Cell) :- cell(_, Cell, _).

Decl placed_runs(Start, Runs) descr [private(), demand([])] bound [/number, /list].
placed_runs(Start, Runs) :- cell_parts(_, _, Start, Runs).

Decl placed_entry(Start, Runs, Offset, Type, Assumed)
  descr [private(), demand([])] bound [/number, /list, /number, /any, /number].
placed_entry(Start, Runs, fn:plus(Start, Offset), Type, Assumed) :-
  placed_runs(Start, Runs), Start >= 0, cell_entry(Runs, Offset, Type, Assumed).
placed_entry(-1, Runs, -1, fn:list:get(Run, 2), fn:list:get(Run, 3)) :- placed_runs(-1, Runs), :list:member(Run, Runs).
