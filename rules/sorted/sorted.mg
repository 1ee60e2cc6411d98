# Binary search in a sorted list, as fn:collect makes one.
#
# A join with a comparison tries every pair. Collect one side into a list, and these tests find
# what lies near a value in logarithmic time.
#
# Instructions sort in the order of the text, so this finds the last call before each load of its block:
#
#     calls_of(Block, Calls) :- call(Call, _), inst(Call, Block, _) |> do fn:group_by(Block), let Calls = fn:collect(Call).
#     last_call(Load, Call) :- inst(Load, Block, "load"), calls_of(Block, Calls), sorted.last_before(Calls, Load, Call).

Package sorted [private_by_default()]!

Decl last_before(List, Limit, Item)
  descr [doc("The greatest item that is less than Limit."),
         example("sorted.last_before([2, 4, 6], 4, Item)"), deferred(), mode("+", "+", "-")].
last_before(List, Limit, Item) :- :list:at(List, fn:minus(fn:list:rank(List, Limit), 1), Item).

Decl last_up_to(List, Limit, Item)
  descr [doc("The greatest of some numbers that is at most Limit."),
         example("sorted.last_up_to([2, 4, 6], 4, Item)"), deferred(), mode("+", "+", "-")].
last_up_to(List, Limit, Item) :- last_before(List, fn:plus(Limit, 1), Item).

Decl first_from(List, Limit, Item)
  descr [doc("The least item that is at least Limit."),
         example("sorted.first_from([2, 4, 6], 3, Item)"), deferred(), mode("+", "+", "-")].
first_from(List, Limit, Item) :- :list:at(List, fn:list:rank(List, Limit), Item).

Decl between(List, From, To, Item)
  descr [doc("An item from From up to, but without, To, which must not be less than From."),
         example("sorted.between([2, 4, 6], 2, 6, Item)"), deferred(), mode("+", "+", "+", "-")].
between(List, From, To, Item) :- :list:member(Item, fn:list:slice(List, fn:list:rank(List, From), fn:list:rank(List, To))).

Decl count(List, From, To, Count)
  descr [doc("How many items sorted.between gives."),
         example("sorted.count([2, 4, 6], 2, 6, Count)"), deferred(), mode("+", "+", "+", "-")].
count(List, From, To, fn:minus(fn:list:rank(List, To), fn:list:rank(List, From))).

Decl adjacent(List, Item, Next)
  descr [doc("An item of a list, and the one after it."),
         example("sorted.adjacent([2, 4, 6], Item, Next)"), deferred(), mode("+", "-", "-")].
adjacent(List, Item, Next) :- :list:at(List, Index, Item), :list:at(List, fn:plus(Index, 1), Next).
