# Accesses that constants, loops and tests take beyond the ends of a variable, an allocation or an array in a struct.
# Those that input takes there are in overflow_input.mg.

Package safety!

finding.description("buffer-overflow", "An access can go beyond the ends of its variable, its allocation or its array in a struct.").

beyond(/end, "past the end of ").
beyond(/start, "before the start of ").

verb(/certain, " goes ").
verb(/allowed, " can go ").

Decl overflows(Access, Object, Message) bound [/inst, /value, /string].
overflows(Access, Object, fn:string:concat("this ", Mode, Verb, Bytes, Unit, Where, Name)) :-
  extent.overrun(Access, Mode, Side, Object, Bytes, Certainty), !reported_by_default(Access),
  verb(Certainty, Verb), Unit = fn:if(fn:eq(Bytes, 1), " byte ", " bytes "), beyond(Side, Where), extent.called(Object, Name).

reported_by_default(Access) :- finding.description("out-of-bounds", _), faults.out_of_bounds(Access).

finding("buffer-overflow", Access, Message) :- overflows(Access, _, Message).

overflow_visit(Access, Order, Place, Message) :- overflows(Access, _, _), extent.cause(Access, Order, Place, Message).
Decl overflow_step(Access, Order, Place, Message) descr [instance("path.with_branches", {/visit: "overflow_visit"})].
finding.step("buffer-overflow", Access, Order, Place, Message) :- overflow_step(Access, Order, Place, Message).
