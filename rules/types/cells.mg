# The entries of a view. Its scalars are sorted into cells of one word each. Few cells differ, so
# comparing rivals and going through an Integer byte by byte costs little.

Package types!

# All that a tree shows of a grade.
Decl certainty(Certainty) descr [enum(/sure, /assumed)].

Decl certainty_of(Grade, Certainty) bound [/grade, /certainty].
certainty_of(Grade, fn:if(fn:eq(Grade, /proven), /sure, /assumed)) :- grade(Grade).

# A run in the cell at Start is [Offset, Size, Type, Grade]. One that began in an earlier cell has a
# negative Offset. What holds for each element of an array is in a cell at -1.
cell_run(Sight, Prefix, Start, [At, fn:minus(Until, At), Type, Grade]) :-
  run(Sight, [Prefix, _, Last], Offset, Size, Type, Grade, /once), word(Word), End = fn:least(fn:plus(Offset, Size), fn:plus(Last, 1)), End > 0,
  :range(fn:div(fn:greatest(Offset, 0), Word), fn:div(fn:plus(End, Word, -1), Word), Index), Start = fn:mult(Index, Word),
  At = fn:greatest(-1, fn:minus(Offset, Start)), Until = fn:least(Word, fn:minus(fn:plus(Offset, Size), Start)).
cell_run(Sight, Prefix, -1, [0, 1, Type, Grade]) :- run(Sight, [Prefix, _, _], _, _, Type, Grade, /each).

cell_runs(View, Prefix, Start, Runs) :-
  sees(View, Sight), cell_run(Sight, Prefix, Start, Run) |> do fn:group_by(View, Prefix, Start), let Runs = fn:collect_distinct(Run).

runs(Runs) :- cell_runs(_, _, _, Runs).

# An entry of a cell, at Offset, covers Byte. Integers have an entry for each byte.
Decl covering(Runs, Byte, Offset, Type, Grade)
  descr [fundep([Runs, Byte, Offset, Type], [Grade]), merge([Grade], "min")]
  bound [/list, /number, /number, /any, /grade].
covering(Runs, Byte, fn:if(fn:list:member(Type, ["Integer", "Anything"]), Byte, First), Type, Grade) :-
  runs(Runs), :list:member([First, Size, Type, Grade], Runs), :range(fn:greatest(First, 0), fn:plus(First, Size), Byte).

# The propagation compares only scalars. The leaves of objects meet their rivals here.
challenged(Runs, Offset, Type, Grade, By) :- covering(Runs, Byte, Offset, Type, Grade), covering(Runs, Byte, _, Other, By), Other != Type.

beaten(Runs, Offset, Type) :- challenged(Runs, Offset, Type, Grade, By), By <= Grade.

Decl cell_entry(Runs, Offset, Type, Certainty) bound [/list, /number, /any, /certainty].
cell_entry(Runs, Offset, Type, fn:if(fn:challenged(Runs, Offset, Type, /proven, /conditional), /assumed, fn:certainty_of(Grade))) :-
  covering(Runs, Offset, Offset, Type, Grade), !beaten(Runs, Offset, Type).

# A wildcard comes from an array that no other type rivals, or from entries that fill the extent.

Decl wildcard(View, Prefix, Type, Certainty)
  descr [fundep([View, Prefix, Type], [Certainty]), merge([Certainty], "min")]
  bound [/list, /list, /any, /certainty].
wildcard(View, Prefix, Type, fn:certainty_of(Grade)) :- array_of_type(View, Prefix, Type, Grade), !rivalled(View, Prefix, Type).
wildcard(View, Prefix, Type, Certainty) :-
  total(View, Type, Bytes, Certainty), View = [_, _, [Prefix, Extent, _]], Bytes >= Extent, !other_total(View, Type).

array_of_type(View, Prefix, Type, Grade) :- cell_runs(View, Prefix, -1, Runs), best(Runs, Type, Grade).

rivalled(View, Prefix, Type) :-
  array_of_type(View, Prefix, Type, Grade), cell_runs(View, Prefix, _, Runs), best(Runs, Other, By), Other != Type, By <= fn:greatest(Grade, /conditional).

best(Runs, Type, Best) :- covering(Runs, _, _, Type, Grade) |> do fn:group_by(Runs, Type), let Best = fn:min(Grade).

covered(Runs, Type, Bytes, Worst) :-
  cell_entry(Runs, _, Type, Certainty), type_width(Type, Width) |> do fn:group_by(Runs, Type), let Bytes = fn:sum(Width), let Worst = fn:max(Certainty).

total(View, Type, Sum, Worst) :-
  cell_runs(View, Prefix, Start, Runs), View = [_, _, [Prefix, Extent, _]], Start >= 0, Start < Extent, covered(Runs, Type, Bytes, Certainty)
  |> do fn:group_by(View, Type), let Sum = fn:sum(Bytes), let Worst = fn:max(Certainty).

other_total(View, Type) :- total(View, Type, _, _), total(View, Other, _, _), Other != Type.

# Nothing is shown behind a pointer that is in doubt.

doubtful_pointer(Runs, Offset) :- challenged(Runs, Offset, "Pointer", Grade, By), By <= fn:greatest(Grade, /conditional).

closed(View, fn:list:append(Prefix, fn:plus(Start, Offset))) :- doubtful_pointer(Runs, Offset), cell_runs(View, Prefix, Start, Runs), Start >= 0.
closed(View, Path) :- inner_level(View, Path), extends(Path, Prefix, -1), !wildcard(View, Prefix, "Pointer", _).
closed(View, Path) :- inner_level(View, Path), extends(Path, Prefix, Step), Step >= 0, wildcard(View, Prefix, Type, _), Type != "Pointer".
closed(View, Path) :- closed(View, Prefix), inner_level(View, Path), extends(Path, Prefix, _).

inner_level(View, Path) :- cell_runs(View, Path, _, _), View = [_, _, [Top, _, _]], Path != Top.
inner_path(Path) :- inner_level(_, Path).

extends(Path, fn:list:slice(Path, 0, Last), fn:list:get(Path, Last)) :- inner_path(Path), Last = fn:minus(fn:list:len(Path), 1).

# A cell is [Prefix, Start, Runs, Shows], and shows /all its entries. A wildcard swallows the other
# cells of its level. If it is assumed, they still show their /sure entries.
cell(View, [Prefix, Start, Runs, /all]) :- cell_runs(View, Prefix, Start, Runs), Start >= 0, !wildcard(View, Prefix, _, _), !closed(View, Prefix).
cell(View, [Prefix, Start, Runs, /sure]) :- wildcard(View, Prefix, _, /assumed), cell_runs(View, Prefix, Start, Runs), Start >= 0, !closed(View, Prefix).
cell(View, [Prefix, -1, [Type, Certainty], /all]) :- wildcard(View, Prefix, Type, Certainty), !closed(View, Prefix).

any_cell(Cell) :- cell(_, Cell).
placed(Start, Runs, Shows) :- any_cell([_, Start, Runs, Shows]).

Decl placed_entry(Start, Runs, Shows, Offset, Type, Certainty) descr [deferred(), mode("+", "+", "+", "-", "-", "-")].
placed_entry(Start, Runs, /all, fn:plus(Start, Offset), Type, Certainty) :- cell_entry(Runs, Offset, Type, Certainty).
placed_entry(Start, Runs, /sure, fn:plus(Start, Offset), Type, /sure) :- cell_entry(Runs, Offset, Type, /sure).
placed_entry(-1, [Type, Certainty], /all, -1, Type, Certainty).
