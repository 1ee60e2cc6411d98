# Counts, sums and maxima over a join.
Decl sale(Id, Shop, Item, Amount) bound [/number, /number, /number, /number].
Decl tag(Item, Tag) bound [/number, /number].

result(Shop, Tag, Sales, Total, Largest) :- sale(_, Shop, Item, Amount), tag(Item, Tag)
  |> do fn:group_by(Shop, Tag), let Sales = fn:count(), let Total = fn:sum(Amount), let Largest = fn:max(Amount).
