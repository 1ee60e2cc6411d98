# Type trees: what each byte of a value is, and each byte behind it, in Enzyme's notation.
#
# A region is a run of bytes: those of a value V, named V, or those that it points to, named [V].
# Pointers that differ by a constant share one region. A fact says what lies in a region:
#
#     (Region, Offset, Size, Form, Type)
#
#     Form                                        what lies there
#     [/scalar]                                     one Type: "Integer", "Pointer", "Float@double", ...
#     [/object]                                     a whole struct or other shape, which Type names
#     [/array, Stride, Size, Form, Weight]        elements, each of that Size and Form
#     [/pointee, Offset, Size, Form, Weight]      a pointer; the rest is a fact about what it points to
#
# So an array is one fact, and so is a recursive struct. Weight bounds how far forms nest.
#
# Each fact has a grade. Only 0 is proven, and what follows from a fact is no better than it.
#
#     0  /proven       holds whenever the value is computed, for every caller
#     1  /conditional  holds on some path, and so on all if memory has one type
#     2  /guess        is usually right, such as that a root's integer parameter is a number
#     3  /hint         such as an IR type, yields to all of those
#     4  /hearsay      a hint about the target of some other pointer
#     5  /blank        zeros and undefined bytes, which are Anything
#
# The other files, in the order in which they build on each other:
#
#     values, ranges, places, blocks       what is analysed, which region a pointer is in, what overlaps
#     effects, order                       what calls may do, and what is sure to follow what
#     shapes, debug_shapes, tbaa           what an [/object] holds
#     seeds, ir_types, debug_seeds,
#     library, annotations, arithmetic     facts that need no others, and integer operations
#     moves, aggregates, indices,
#     merges, calls, edges, slots          which bytes are copies of which
#     reuse, casts                         memory that changes its type, and pointers that mislead
#     steps, solve, conflicts, origins,
#     guesses                              the propagation
#     views, pieces, cells, trees,
#     reports                              from facts to paths and text

Package types!

Decl root(Function)
  descr [doc("A function to analyse, with all that it calls. With none, the whole module is analysed, and each function that nothing calls is a root."),
         example("types.root(Function)"), open()]
  bound [/function].

Decl max_offset(Bytes)
  descr [doc("The greatest offset that a tree shows, and that a fact crosses a call or a copy with. The default is 500."),
         example("types.max_offset(Bytes)"), open()]
  bound [/number].

Decl max_depth(Steps)
  descr [doc("The length of the longest path in a tree. The default is 6."),
         example("types.max_depth(Steps)"), open()]
  bound [/number].

Decl strict_aliasing(Setting)
  descr [doc(`With the row "off", what one branch does with memory says nothing about the code outside it.`),
         example("types.strict_aliasing(Setting)"), words([Setting], "on", "off"), open()]
  bound [/string].

Decl offset_limit(Bytes) descr [private()] bound [/number].
offset_limit(Limit) :- max_offset(Bytes) |> do fn:group_by(), let Limit = fn:max(Bytes).
offset_limit(500) :- !max_offset(_).

Decl depth_limit(Steps) descr [private()] bound [/number].
depth_limit(Limit) :- max_depth(Steps) |> do fn:group_by(), let Limit = fn:max(Steps).
depth_limit(6) :- !max_depth(_).

Decl weight_limit(Weight) descr [private()] bound [/number].
weight_limit(fn:shift:left(1, fn:least(fn:greatest(fn:minus(Steps, 2), 2), 20))) :- depth_limit(Steps).

Decl grade(Name, Grade) descr [private(), deferred(), mode("+", "-")] bound [/name, /number].
grade(/proven, 0).
grade(/conditional, 1).
grade(/guess, 2).
grade(/hint, 3).
grade(/hearsay, 4).
grade(/blank, 5).

# The grades that the place of an instruction may give to what it shows.
Decl admitted(Grade) descr [private()] bound [/number].
admitted(0).
admitted(1) :- !strict_aliasing("off").

# The Size of an endless array, and the end of a window that has none. Real offsets and sizes
# stay below huge, so that sums neither overflow nor reach it, and a Size shifted right by 40 is 1
# exactly if it is endless.
Decl endless(Size) descr [private()] bound [/number].
endless(fn:shift:left(1, 40)).

Decl huge(Bytes) descr [private()] bound [/number].
huge(fn:shift:left(1, 36)).

Decl word(Bytes) descr [private()] bound [/number].
word(Widest) :- data_layout_pointer(_, 0, Bits, _, _, _), Bytes = fn:div(Bits, 8) |> do fn:group_by(), let Widest = fn:max(Bytes).

Decl type_width(Type, Bytes)
  descr [doc("The types that a tree may hold, and how many bytes one entry covers."),
         example("types.type_width(Type, Bytes)")]
  bound [/string, /number].
type_width("Anything", 1).
type_width("Integer", 1).
type_width("Pointer", Word) :- word(Word).
type_width(fn:string:concat("Float@", fn:list:get(Row, 0)), fn:list:get(Row, 1)) :-
  :list:member(Row, [["half", 2], ["bf16", 2], ["float", 4], ["double", 8], ["fp80", 10], ["fp128", 16], ["ppc128", 16]]).

Decl malformed(Node, Message)
  descr [doc("A TBAA node, debug type or annotation that is cyclic or broken. The analysis goes on without it."),
         example("types.malformed(Node, Message)")]
  bound [/entity, /string].
malformed(Node, Message) :- source.malformed(Node, Fault), Message = fn:string:concat("this debug info ", Fault).
