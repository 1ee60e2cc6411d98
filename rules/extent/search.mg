# From an access, back to numbers that take it outside its object.
#
# How far an access goes beyond a side of its object is a sum. The search replaces one unknown after the other by
# the value that makes the sum greatest, until a number is left. For `p = malloc(n); for (i = 0; i <= n; i++) p[i] = 0`:
#
#     end(p) + lap + 1    becomes    lap - n + 1    and then    1
#
# Objects go first, then laps, what tests limit, strings, and last the places where values meet. A state has
#
#     /site      where the sum is read
#     /excess    the sum
#     /object    the object, once it is known
#     /trust     /certain, or [/allowed, Bytes] once an index in steps of Bytes has gone as far as a test allows
#     /guess     /none at first; /single after a guess at the only unknown, which another may follow; else /made
#     /spent     the unknowns replaced since the last merge or object; none may come back, as it would without end after `a == b`
#     /moves     how many moves led here, without those that only gave the unknowns other names

Package extent!

start([Access, Mode, Side], {/site: [Block, /any], /excess: Excess, /object: /unknown, /trust: /certain, /guess: /none, /spent: [], /moves: 0}) :-
  candidate(Access, Mode, Pointer, Bytes), inst(Access, Block, _),
  :list:member([Side, Factor], [[/end, 1], [/start, 0]]), beyond(Side, Pointer, Place), plus(Place, Bytes, Factor, Excess), worth_searching(Excess).

candidate(Access, Mode, Pointer, Bytes) :-
  covers(Access, Mode, Pointer, Bytes), Bytes != [0, []], from_root(Pointer, Root, _), least_room(Root, _),
  inst(Access, Block, _), range.executable(Block), !ruled_out(Block).

state(Key, State) :- start(Key, State).
state(Key, Next) :- move(Key, _, Next, _).

open(Key, State, Site, Excess, Stage) :-
  state(Key, State), State = {/site: Site, /excess: Excess, /moves: Moves, _: _}, Moves <= fn:most_moves(), Excess = [_, Terms], Terms != [],
  Stage = fn:if(fn:has_object(Terms), /object, fn:has_term(Terms, [/lap, _], _), /lap, fn:has_limited(Site, Terms), /limit, fn:has_text(Terms), /text, /merge).

Decl has_object(Terms) descr [deferred(), mode("+")].
has_object(Terms) :- has_term(Terms, [Side, Root], _), measured(Side, Root, _, _).

Decl has_limited(Site, Terms) descr [deferred(), mode("+", "+")].
has_limited(Site, Terms) :- has_term(Terms, Unknown, Factor), Factor > 0, limit_at(Site, Unknown, /up, _, _).

Decl has_text(Terms) descr [deferred(), mode("+")].
has_text(Terms) :- has_term(Terms, Unknown, _), measured_text(Unknown, _, _, _).

Decl after(State, Replaced, Site, Excess, Trust, Guess, Next) descr [deferred(), mode("+", "+", "+", "+", "+", "+", "-")].
after({/object: Object, /spent: Spent, /moves: Moves, _: _}, Replaced, Site, Excess, Trust, Guess,
      {/site: Site, /excess: Excess, /object: Object, /trust: Trust, /guess: Guess, /spent: fn:set:union(Spent, [Replaced]), /moves: fn:plus(Moves, 1)}) :-
  !brings_back(Excess, Spent).

Decl brings_back(Excess, Spent) descr [deferred(), mode("+", "+")].
brings_back([_, Terms], Spent) :- has_term(Terms, Unknown, _), :list:member(Unknown, Spent).

# An object gives its size.

move(Key, State, {/site: Site, /excess: Next, /object: Object, /trust: Trust, /guess: Guess, /spent: [], /moves: Moves}, /object) :-
  open(Key, State, Site, Excess, /object), State = {/trust: Trust, /guess: Guess, /moves: Moves, _: _}, Excess = [_, Terms],
  has_term(Terms, [Side, Root], _), measured(Side, Root, Object, Sum), replaced(Excess, [Side, Root], Sum, Next).

# An unknown goes as far as a test lets it. Where the test has it in steps of several, the last step may fall short.

Decl pushed(Site, Excess, Unknown, Test, Next) descr [deferred(), mode("+", "+", "+", "-", "-")].
pushed(Site, Excess, Unknown, Test, Next) :-
  Excess = [_, Terms], has_term(Terms, Unknown, Factor), tightest(Site, Unknown, fn:direction(Factor), Test, [Constant, Others]),
  has_term(Others, Unknown, Against), Step = fn:abs(Against), fn:mod(Factor, Step) = 0,
  plus(Excess, [fn:minus(Constant, fn:minus(Step, 1)), Others], fn:div(fn:abs(Factor), Step), Next).

move(Key, State, fn:after(State, Unknown, Site, Next, [/allowed, Factor], Guess), [/limit, Test, /value]) :-
  open(Key, State, Site, Excess, /limit), State = {/guess: Guess, _: _}, Excess = [_, Terms],
  has_term(Terms, Unknown, Factor), Factor > 0, pushed(Site, Excess, Unknown, Test, Next).

# A string is as long as it was made.

move(Key, State, fn:after(State, Unknown, Site, Next, Trust, Guess), [/text, Writer, Length]) :-
  open(Key, State, Site, Excess, /text), State = {/trust: Trust, /guess: Before, _: _}, Excess = [_, Terms],
  has_term(Terms, Unknown, Factor), measured_text(Unknown, Least, [Longest, Writer], Most), unhindered(Site, Unknown, fn:direction(Factor)),
  Length = fn:if(fn:gt(Factor, 0), Longest, Most), Length < fn:no_end(), text_guess(Site, Terms, Before, Least, Longest, Guess),
  replaced(Excess, Unknown, [Length, []], Next).

# Where some path writes a text that cannot be followed, what another leaves is no evidence.
measured_text([[/length, Unit, Point], Pointer], Least, Longest, Most) :-
  reads_text(Point, Pointer, Unit, Text), written(Point, Text, _, Some, End), holds(Point, Text, Least, _, Most),
  Longest = fn:if(fn:lt(End, fn:no_end()), Some, [Least, fn:list:get(Some, 1)]).

Decl text_guess(Site, Terms, Before, Least, Longest, Guess) descr [deferred(), mode("+", "+", "+", "+", "+", "-")].
text_guess(_, _, Guess, Length, Length, Guess).
text_guess([Block, _], Terms, Before, Least, Longest, Guess) :- Least < Longest, unconditional(Block, Terms), guessed(Before, Terms, Guess).
