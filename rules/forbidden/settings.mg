# A name that no function can have would make the check pass in silence, so it ends the run.

Package forbidden!

finding.refuse(fn:string:concat("forbidden.", Setting, " ", fn:string:to_json(Name), " cannot name a function: ", Why)) :-
  listed(Role, Name), :match_entry([/callee: "callee", /root: "root", /trusted: "trusted"], Role, Setting), told(Name, Why).

# Of a name's slips, the most basic is told.
Decl kind(Kind) descr [enum(/empty, /several, /stray_mark, /misspelt, /unpaired, /pattern)].
first_kind(Name, First) :- slip(Name, Kind, _) |> do fn:group_by(Name), let First = fn:min(Kind).
told(Name, First) :- first_kind(Name, Kind), slip(Name, Kind, Why) |> do fn:group_by(Name), let First = fn:min(Why).

Decl slip(Name, Kind, Why) bound [/string, /kind, /string].
slip(Name, /empty, "it is empty") :- listed(_, Name), :string:matches(Name, "^[\\s\\pZ@,;'\"]*$").
slip(Name, /several, fn:string:concat("give each name a setting of its own, as in ", fn:string:to_json(First), " and ", fn:string:to_json(Second))) :-
  outside_brackets(Name, Text), !:string:matches(Text, "\\boperator\\b|\\b(thunk to|function for) "),
  :string:captures(Text, "([\\w:*.$]+)(?:\\s*[,;|]\\s*@?|\\s+@?)([\\w:*.$]+)", [First, Second]), !has_result(Name).
slip(Name, /several, "give each name a setting of its own") :-
  outside_brackets(Name, Text), :string:matches(Text, "\\boperator\\b"), :string:matches(fn:string:replace(Text, "operator,", "operator", -1), ",\\s*\\S").
slip(Name, /stray_mark, Why) :-
  listed(_, Name), :string:captures(Name, "^[\\s\\pZ@,;'\"^]*(.*?(?:operator,)?)[\\s\\pZ,;'\"$]*$", [Core]), Core != Name,
  !:string:matches(Name, "^@\\w+@[0-9]+$|^\\w\\S*[$]$"), instead(Core, Why).
slip(Name, /misspelt, Why) :-
  listed(_, Name), :string:captures(Name, "^(.*::.*)[(]void[)](.*)$", [Before, After]), instead(fn:string:concat(Before, "()", After), Why).
slip(Name, /misspelt, Why) :-
  listed(_, Name), :string:captures(Name, "^(.*::.*[(,] ?)const ([\\w:]+) ?(.*)$", [Before, Type, After]),
  instead(fn:string:concat(Before, Type, " const", After), Why).
slip(Name, /unpaired, "its brackets are not paired") :- listed(_, Name), !paired(Name, "(", ")").
slip(Name, /pattern, "only * has a special meaning in a name") :- outside_brackets(Name, Text), :string:matches(Text, "^[\\w*]+[?+\\\\][\\w*?+\\\\]*$").

Decl instead(Right, Why) descr [deferred(), mode("+", "-")].
instead(Right, fn:string:concat("did you mean ", fn:string:to_json(Right), "?")).

Decl paired(Name, Open, Close) descr [deferred(), mode("+", "+", "+")].
paired(Name, Open, Close) :- fn:list:len(fn:string:split(Name, Open)) = fn:list:len(fn:string:split(Name, Close)).
paired(Name, _, _) :- :string:contains(Name, "*").

# The name of a template starts with its result, as in "void push<int>".
has_result(Name) :- outside_brackets(Name, Text), !:string:matches(Text, "[,;|]"), :string:matches(Name, "[<(]|^[^*]*[*]$|^[*] ").

# Commas and spaces are at home between brackets.
outside_brackets(Name, Text) :- peeled(Name, Text), !peels(Text, _), !:string:matches(Text, "^[^<(]*[>)]|[<(][^>)]*$").

peeled(Name, Name) :- listed(_, Name).
peeled(Name, Rest) :- peeled(Name, Text), peels(Text, Rest).

Decl peels(Text, Rest) descr [deferred(), mode("+", "-")].
peels(Text, fn:string:concat(Before, After)) :- :string:captures(Text, "^(.*?)[<(\\[{][^<>()\\[\\]{}]*[>)\\]}](.*)$", [Before, After]).
