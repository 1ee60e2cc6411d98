# What sprintf and scanf write, by their formats.

Package extent!

format(Call, Kind, First, Text) :-
  library.format(Function, Index, Kind), library.character(Function, 1), writes_strings(Function, Kind), argument(Call, Function, Index, Format),
  literal_text(Format, Whole), !:string:matches(Whole, "%[^a-zA-Z%]*[*$]"), Text = fn:string:replace(Whole, "%%", "_", -1), First = fn:plus(Index, 1).

writes_strings(Function, /print) :- library.provides(Function, "sprintf").
writes_strings(Function, /scan) :- :list:member(Name, ["scanf", "fscanf"]), library.provides(Function, Name).

# The argument that a conversion takes, and the text that follows it.
conversion(Call, fn:plus(First, Position, -1), fn:if(fn:eq(Digits, ""), 0, fn:string:to_number(Digits)), Letter, Rest) :-
  format(Call, _, First, Text), :list:at(fn:string:split(Text, "%"), Position, Piece), Position > 0,
  :string:captures(Piece, "(?s)^[-+ #0']*([0-9]{0,6})([.][0-9]*[a-zA-Z]|[hlLqjzt]*[a-zA-Z[])(.*)$", [Digits, Letter, Rest]).

# sprintf writes its text, each string, and at least a character for each number.

printed(Call, /head, fn:string:len(fn:list:get(fn:string:split(Text, "%"), 0))) :- format(Call, /print, _, Text).
printed(Call, Index, fn:plus(fn:string:len(Rest), Least)) :-
  format(Call, /print, _, _), conversion(Call, Index, Width, Letter, Rest),
  Least = fn:if(fn:eq(Letter, "s"), 0, fn:string:matches(Letter, "[.nsS]"), Width, fn:greatest(Width, fn:digits(Call, Index, Letter))).

Decl digits(Call, Index, Letter, Count) descr [deferred(), mode("+", "+", "+", "-")].
digits(Call, Index, Letter, fn:if(fn:and(fn:eq(Letter, "d"), fn:call_arg(Call, Index, Value), fn:constant.integer(Value, Number)), fn:string:len(fn:number:to_string(Number)), 1)).

printed_string(Call, Pointer) :- format(Call, /print, _, _), conversion(Call, Index, _, "s", _), call_arg(Call, Index, Pointer).

printed_text(Call, Characters) :- printed(Call, _, Count) |> do fn:group_by(Call), let Characters = fn:sum(Count).

printed_terms(Call, Terms) :-
  printed_string(Call, Pointer), length_unknown(Call, Pointer, 1, Length), Term = [Length, 1] |> do fn:group_by(Call), let Terms = fn:collect_distinct(Term).

covers(Call, "write", Pointer, [fn:plus(Characters, 1), fn:if(fn:printed_terms(Call, Terms), Terms, [])]) :-
  printed_text(Call, Characters), call_arg(Call, 0, Pointer).

# scanf fills a width, and adds a zero. Without one, it writes whatever comes, as gets does.

scanned_string(Call, Pointer, Width) :-
  format(Call, /scan, _, _), conversion(Call, Index, Width, Letter, _), :list:member(Letter, ["s", "["]), call_arg(Call, Index, Pointer).

covers(Call, "write", Pointer, [fn:plus(Width, 1), []]) :- scanned_string(Call, Pointer, Width), Width > 0.

Decl endless(Access, Pointer)
  descr [doc("An access that stores as much input as comes: gets, scanf with a %s that has no width, or a store in a loop that only its input can end."),
         example("extent.endless(Access, Pointer)")]
  bound [/inst, /value].
endless(Call, Pointer) :- scanned_string(Call, Pointer, 0).
endless(Call, Pointer) :- library.provides(Function, "gets"), argument(Call, Function, 0, Pointer).
endless(Access, Pointer) :-
  state([Access, "write", /end], {/site: [Block, _], /excess: [_, [[[/lap, Loop], Factor]]], /object: Object, _: _}), Factor > 0, Object != /unknown,
  in_every_lap(Block, Loop), fed(Loop), !restrained(Loop), covers(Access, "write", Pointer, _).

fed(Loop) :- reads_input(Call), tested([From, _], Call), cfg.innermost_loop(From, Loop).
restrained(Loop) :- fed(Loop), cfg.in_loop(From, Loop), tested_on([From, _], [_, Value]), !reads_input(Value).
restrained(Loop) :- fed(Loop), cfg.in_loop(From, Loop), guard.on_edge(From, _, Condition, _), !inst(Condition, _, "icmp"), !inst(Condition, _, "phi").

reads_input(Call) :-
  :list:member(Name, ["getchar", "getc", "fgetc", "fgets", "scanf", "fscanf", "read", "recv", "fread"]), library.provides(Function, Name), call(Call, Function).
