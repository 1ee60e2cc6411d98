# All that a step does, gathered in sorted lists, so that the search applies it with a few operations on sets.

Package protocol!

Decl item(Key, Item) descr [parameter()].
items(Key, Items) :- item(Key, Item) |> do fn:group_by(Key), let Items = fn:collect(Item).

Decl list_of(Key, Items) descr [deferred(), mode("+", "-")].
list_of(Key, fn:if(fn:items(Key, Items), Items, [])).

Decl all_shown(Step, Facts) descr [instance("list_of", {/item: "shows"})].
Decl all_ended(Step, Prefixes) descr [instance("list_of", {/item: "ends"})].
Decl all_moves(Step, Moves) descr [instance("list_of", {/item: "moves"})].
Decl all_set(Step, Facts) descr [instance("list_of", {/item: "sets"})].
Decl all_shared(Step, Prefixes) descr [instance("list_of", {/item: "shares"})].

Decl transition(Point, Step, Next, Effect) bound [/any, /any, /any, /list].
transition(Point, Step, Next, [Shown, Ended, Moves, Set]) :-
  leads(Point, Step, Next), !halts(Point),
  all_shown(Step, Shown), all_ended(Step, Ended), all_moves(Step, Moves), all_set(Step, Set).

Decl holders_after(Effect, Holders, Moved) descr [deferred(), mode("+", "+", "-")].
holders_after([_, Ended, Moves, _], Holders, fn:renamed(Holders, Ended, Moves)).

# What a step shows is said in the names from before it, and what it sets in those from after it.
Decl facts_after(Effect, Facts, Known) descr [deferred(), mode("+", "+", "-")].
facts_after([Shown, Ended, Moves, Set], Facts, fn:set:union(Carried, Set)) :- renamed(fn:set:union(Facts, Shown), Ended, Moves, Carried).

Decl renamed(Before, Ended, Moves, After) descr [deferred(), mode("+", "+", "+", "-")].
renamed(Before, Ended, Moves, fn:set:union(fn:set:prune(Before, Ended), fn:short_enough(fn:set:rebase(Before, Moves)))).

# Long runs of stores pile up facts. To forget those about memory only opens more paths.
Decl most_facts(Count) descr [constant(200)].

Decl manageable(Facts, Fewer) descr [deferred(), mode("+", "-")].
manageable(Facts, fn:if(fn:le(fn:list:len(Facts), fn:most_facts()), Facts, fn:of_roots(fn:set:prune(Facts, [[/same]])))).
