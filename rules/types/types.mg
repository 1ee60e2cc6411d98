# Type trees: what each byte of a value is, and each byte behind it, in Enzyme's notation.
#
# Take this code:
#
#     %field = getelementptr i8, ptr %p, i64 8
#     %bits  = load i64, ptr %field
#     %x     = bitcast i64 %bits to double
#     %y     = fneg double %x
#
# A REGION is a run of bytes: those of a value, named %x, or those that a pointer points to, named
# [%p]. Pointers that differ by a constant share a region, so %field points to offset 8 of [%p].
#
# A FACT says what lies somewhere in a region. Those that need no others are SEEDS. Here the fneg
# gives the region %x the fact [0, 8, /scalar, "Float@double"].
#
# A MOVE says that some bytes of one region are copies of another's. The bitcast and the load each
# make one in both directions. Facts travel along moves, so this one reaches %bits, and then [%p]
# as [8, 8, /scalar, "Float@double"]. The tree of %p shows it as [-1,8]:Float@double.
#
# Seeds and moves have a GRADE, and a fact is no better than the worst on its way. Had the fneg
# stood in a branch, the fact would be /conditional. Where two types meet, the better one stays.
#
# To teach the pack something, add a rule to one of the relations that begin seeds.mg, moves.mg or
# arithmetic.mg. The files, in the order in which they build on each other:
#
#     facts                                the records that all others use
#     values, ranges, places, blocks       what is analysed, which region a pointer is in, what overlaps
#     effects, order                       what calls may do, and what is sure to follow what
#     shapes, debug_shapes, tbaa           what a struct holds
#     seeds, ir_types, debug_seeds,
#     library, signatures, annotations     seeds
#     moves, aggregates, indices, merges,
#     calls, arithmetic                    moves, and operations on integers
#     edges, slots                         moves as the propagation looks them up
#     reuse, casts                         memory that changes its type, and pointers that mislead
#     steps, solve, conflicts, origins,
#     guesses                              the propagation
#     views, pieces, cells, trees,
#     reports                              from facts to paths and text
#
# Where the pack differs from Enzyme's own analysis:
#
# - Enzyme aborts on a conflict. Here it is reported with both origins.
# - Enzyme's results depend on the order of its worklist, and its Anything hides other types. Here no order
#   matters, and Anything yields to every type.
# - Enzyme analyses a callee anew for each context, and a global in each function apart. Here each value has
#   one tree, which holds for all callers.
# - Enzyme takes no evidence from IR types except at the root, and none from an unknown index. Here they are
#   hints.
# - Enzyme leaves a tree as it is when a constant is added to an address, and loses floats in shifts. Here
#   the tree is shifted, and the halves of an integer that packs two values are followed.
# - Enzyme can give padding the type of a neighbour, and folds the targets of several pointers into one
#   wildcard. Here padding is left out, and only an array of pointers is folded.
# - Enzyme ignores a tag's base type, most scalar names and clang's pointer tags, and reads only
#   dbg.declare, for old Rust. Here all tags and records are read.
# - Enzyme calls &f64 an array, a vtable integers, and the buffer of a Vec<f64> bytes. Here the first is one
#   f64, nothing is said of a vtable, and the buffer has its element type.

Package types [private_by_default()]!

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

offset_limit(Limit) :- max_offset(Bytes) |> do fn:group_by(), let Limit = fn:max(Bytes).
offset_limit(500) :- !max_offset(_).

depth_limit(Limit) :- max_depth(Steps) |> do fn:group_by(), let Limit = fn:max(Steps).
depth_limit(6) :- !max_depth(_).

# What one branch does with memory may say something of the code outside it.
branches_count() :- !strict_aliasing("off").

Decl type_width(Type, Bytes)
  descr [doc("The types that a tree may hold, and how many bytes one entry covers."),
         example("types.type_width(Type, Bytes)")]
  bound [/string, /number].
type_width(Type, Bytes) :- :list:member([Type, Bytes], [
  ["Anything", 1], ["Integer", 1], ["Float@half", 2], ["Float@bf16", 2], ["Float@float", 4], ["Float@double", 8],
  ["Float@fp80", 10], ["Float@fp128", 16], ["Float@ppc128", 16]]).
type_width("Pointer", fn:word()).

Decl malformed(Node, Message)
  descr [doc("A TBAA node, debug type or annotation that is cyclic or broken. The analysis goes on without it."),
         example("types.malformed(Node, Message)")]
  bound [/entity, /string].
malformed(Node, Message) :- source.malformed(Node, Fault), Message = fn:string:concat("this debug info ", Fault).
