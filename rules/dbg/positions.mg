# Numbers the reachable code of each function along its dominator tree. What a place dominates is
# then an interval, which starts there and ends with the subtree of its block.

Package dbg!

Decl position(Item, Function, Position)
  descr [doc("A number for each reachable instruction and record, greater than that of any that dominates it. It serves to search dbg.range."),
         example(`dbg.position(Item, "@main", Position)`),
         deferred()]
  bound [fn:Union(/inst, /record), /function, /number].
position(Item, Function, Position) :-
  block_item(Item, Block, Index), block(Block, Function), span(Function, Block, First, _, _), Position = fn:plus(First, Index).

# A block has the positions from First to Exit, which is past its terminator, and dominates those before Until.
Decl span(Function, Block, First, Exit, Until) bound [/function, /block, /number, /number, /number].
span(Function, Block, First, fn:plus(First, Items), Until) :-
  numbered(Function, Block, Number, Last, Items), offset(Function, Number, First), offset(Function, fn:plus(Last, 1), Until).

Decl numbered(Function, Block, Number, Last, Items) bound [/function, /block, /number, /number, /number].
numbered(Function, Block, Number, Last, fn:plus(Index, 1)) :-
  block(Block, Function), cfg.tree(Block, _, Number, Last, _), terminator(Block, Terminator), block_item(Terminator, _, Index).

Decl offset(Function, Number, First) bound [/function, /number, /number].
offset(Function, 0, 0) :- entry_block(Function, _).
offset(Function, fn:plus(Number, 1), fn:plus(First, Items, 1)) :-
  offset(Function, Number, First), numbered(Function, _, Number, _, Items).

# What a block or an item does takes effect at Start: at the top of the one, and after the other.
Decl effect(Function, Place, Block, Start)
  descr [deferred(), mode("+", "+", "-", "-")]
  bound [/function, fn:Union(/block, /inst, /record), /block, /number].
effect(Function, Block, Block, First) :- span(Function, Block, First, _, _).
effect(Function, Item, Block, Start) :-
  block_item(Item, Block, Index), span(Function, Block, First, _, _), Start = fn:plus(First, Index, 1).
