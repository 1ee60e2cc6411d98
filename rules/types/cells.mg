# The entries of a view. Its scalars are sorted into cells of one word each. Few cells differ, so
# comparing rivals and going through an Integer byte by byte costs little.

Package types!

# All that a tree shows of a grade.
Decl certainty(Certainty) descr [enum(/sure, /assumed)].

Decl certainty_of(Grade, Certainty) bound [/grade, /certainty].
certainty_of(Grade, fn:if(fn:eq(Grade, /proven), /sure, /assumed)) :- grade(Grade).

# A run in a cell is [Offset, Size, Type, Grade]. One that began in an earlier cell has a negative Offset.
cell_runs(View, Prefix, Start, Runs) :-
  run([View, Prefix, Last], Offset, Size, Type, Grade, /once), word(Word), First = fn:div(fn:greatest(Offset, 0), Word),
  End = fn:least(fn:plus(Offset, Size), fn:plus(Last, Word)), End > 0,
  :range(First, fn:div(fn:plus(End, Word, -1), Word), Index), Start = fn:mult(Index, Word), Start <= Last,
  At = fn:greatest(-1, fn:minus(Offset, Start)), Until = fn:least(Word, fn:minus(fn:plus(Offset, Size), Start)),
  Run = [At, fn:minus(Until, At), Type, Grade]
  |> do fn:group_by(View, Prefix, Start), let Runs = fn:collect_distinct(Run).

runs(Runs) :- cell_runs(_, _, _, Runs).

# An entry of a cell, at Offset, covers Byte. Integers have an entry for each byte.
Decl covering(Runs, Byte, Offset, Type, Grade)
  descr [fundep([Runs, Byte, Offset, Type], [Grade]), merge([Grade], "min")] bound [/list, /number, /number, /any, /grade].
covering(Runs, Byte, fn:if(fn:list:member(Type, ["Integer", "Anything"]), Byte, First), Type, Grade) :-
  runs(Runs), :list:member([First, Size, Type, Grade], Runs), :range(fn:greatest(First, 0), fn:plus(First, Size), Byte).

# The propagation compares only scalars. The leaves of objects meet their rivals here.
challenged(Runs, Offset, Type, Grade, By) :- covering(Runs, Byte, Offset, Type, Grade), covering(Runs, Byte, _, Other, By), Other != Type.

beaten(Runs, Offset, Type) :- challenged(Runs, Offset, Type, Grade, By), By <= Grade.

Decl cell_entry(Runs, Offset, Type, Certainty) bound [/list, /number, /any, /certainty].
cell_entry(Runs, Offset, Type, fn:if(fn:challenged(Runs, Offset, Type, /proven, /conditional), /assumed, fn:certainty_of(Grade))) :-
  covering(Runs, Offset, Offset, Type, Grade), !beaten(Runs, Offset, Type).

# Nothing is shown behind a pointer that is in doubt.

doubtful_pointer(Runs, Offset) :- challenged(Runs, Offset, "Pointer", Grade, By), By <= fn:greatest(Grade, /conditional).

closed(View, fn:list:append(Prefix, fn:plus(Start, Offset))) :- doubtful_pointer(Runs, Offset), cell_runs(View, Prefix, Start, Runs).
closed(View, Path) :- level(View, Path), extends(Path, Prefix, -1), !wildcard(View, Prefix, "Pointer", _).
closed(View, Path) :- level(View, Path), extends(Path, Prefix, Step), Step >= 0, wildcard(View, Prefix, Type, _), Type != "Pointer".
closed(View, Path) :- closed(View, Prefix), level(View, Path), extends(Path, Prefix, _).

level(View, Path) :- followed([View, Path, _], _, _, _).
level_path(Path) :- level(_, Path).

extends(Path, fn:list:slice(Path, 0, Last), fn:list:get(Path, Last)) :- level_path(Path), Last = fn:minus(fn:list:len(Path), 1).

# A wildcard comes from an array that no other type rivals, or from entries that fill the extent.

Decl wildcard(View, Prefix, Type, Certainty)
  descr [demand([]), fundep([View, Prefix, Type], [Certainty]), merge([Certainty], "min")] bound [/list, /list, /any, /certainty].
wildcard(View, Prefix, Type, fn:certainty_of(Grade)) :- array_wildcard(View, Prefix, Type, Grade), !rivalled(View, Prefix, Type).
wildcard(View, [], Type, Certainty) :- total(View, Type, Bytes, Certainty), View = [_, _, Extent, _], Bytes >= Extent, !other_total(View, Type).

Decl array_wildcard(View, Prefix, Type, Grade)
  descr [fundep([View, Prefix, Type], [Grade]), merge([Grade], "min")] bound [/list, /list, /any, /grade].
array_wildcard(View, Prefix, Type, Grade) :- run([View, Prefix, _], _, _, Type, Grade, /each).

rivalled(View, Prefix, Type) :-
  array_wildcard(View, Prefix, Type, Grade), cell_runs(View, Prefix, _, Runs), best(Runs, Other, By), Other != Type,
  By <= fn:greatest(Grade, /conditional).
rivalled(View, Prefix, Type) :-
  array_wildcard(View, Prefix, Type, Grade), array_wildcard(View, Prefix, Other, By), Other != Type, By <= fn:greatest(Grade, /conditional).

best(Runs, Type, Best) :- covering(Runs, _, _, Type, Grade) |> do fn:group_by(Runs, Type), let Best = fn:min(Grade).

covered(Runs, Type, Bytes, Worst) :-
  cell_entry(Runs, _, Type, Certainty), type_width(Type, Width)
  |> do fn:group_by(Runs, Type), let Bytes = fn:sum(Width), let Worst = fn:max(Certainty).

total(View, Type, Sum, Worst) :-
  view(View), View = [_, _, Extent, _], Extent > 0, cell_runs(View, [], Start, Runs), Start < Extent, covered(Runs, Type, Bytes, Certainty)
  |> do fn:group_by(View, Type), let Sum = fn:sum(Bytes), let Worst = fn:max(Certainty).

other_total(View, Type) :- total(View, Type, _, _), total(View, Other, _, _), Other != Type.

# A cell is [Prefix, Start, Runs], and shows /all its entries. A wildcard, which is a cell that starts
# at -1, swallows the others. If it is assumed, they still show their /sure entries.
cell(View, [Prefix, Start, Runs], /all) :- cell_runs(View, Prefix, Start, Runs), !wildcard(View, Prefix, _, _), !closed(View, Prefix).
cell(View, [Prefix, Start, Runs], /sure) :- wildcard(View, Prefix, _, /assumed), cell_runs(View, Prefix, Start, Runs), !closed(View, Prefix).
cell(View, [Prefix, -1, [[Type, Certainty]]], /all) :- wildcard(View, Prefix, Type, Certainty), !closed(View, Prefix).

any_cell(Cell) :- cell(_, Cell, _).
placed_runs(Start, Runs) :- any_cell([_, Start, Runs]).

placed_entry(Start, Runs, fn:plus(Start, Offset), Type, Certainty) :- placed_runs(Start, Runs), Start >= 0, cell_entry(Runs, Offset, Type, Certainty).
placed_entry(-1, Runs, -1, Type, Certainty) :- placed_runs(-1, Runs), Runs = [[Type, Certainty]].
