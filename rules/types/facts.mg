# Facts, their grades, and the windows that they travel through.
#
# A proven fact holds each time that its value is computed or used, whoever the caller is. Bytes have the
# type that they are made as or computed with as, so a uint64_t that is copied to a double is a
# Float@double. Memory that is written before it is read has the type of what is written. Proofs rest on two
# promises of the program:
#
# - A variable holds its declared type. A parameter, result, member or global that is declared to point to a
#   type points to one, or to nothing. Where a call shows otherwise, neither side is proven.
# - TBAA is true: a tagged access has its tag's type, and touches no bytes that are in use as another.
#
# Every other fact is assumed, and so is all that follows from one. A weaker assumption yields to a
# stronger. These are conditional, which is the strongest:
#
# - What a branch does with a value or with memory also holds outside the branch, and what follows a loop
#   holds in it. With strict aliasing off, that is assumed only of stack slots and globals.
# - What follows a check, or a call that may exit, throw or jump, also holds before it.
# - Arithmetic whose result may go unused, as in an arm of a select, shows the type of its operands.
# - Memory without a declared type keeps its type when it is overwritten, or when a call or another pointer
#   may write it.
# - A local pointer that is assigned by a cast points to its declared type. So does one that may be the end
#   of an array.
# - A global has one type in all functions.
# - Pointers that are stored in one place point to one type, if no declaration says what that place holds.
#   So it is when a function reads such a place and overwrites it, or writes it twice.
# - The struct that a TBAA tag names is there whole.
# - The module's enzyme_type annotations and __enzyme_double calls are right.
#
# These are guesses:
#
# - A root's integer parameter or result is an Integer. With typed pointers, its double* is an array of
#   doubles.
# - A float that is passed or returned is one, and not the bytes of a union or a struct.
# - A large constant in a phi or a select has the type of the other inputs.
# - A constant from 1 to 4096, or a small negative one, is an Integer. So are a usize, a uintptr_t and an
#   array of bytes.
# - A declared pointer to a scalar points to an array. An index takes all the values of its loop or of its
#   array type.
# - The operands of a comparison, or of a sum that is an Integer, are alike. A masked address points where
#   it did.
# - A copy of unknown length copies at least one element.
# - An array that a callee sees goes on without end in its caller's memory. So does a Rust slice that is no
#   parameter.
# - A pointer into the middle of a declared struct points to its own type, and is not the end of an array.
# - A raw pointer of Rust that is no parameter points to its type.
# - An integer variable that is filled by memcpy, or by a load without a type tag, holds a number.
# - What all callers in the module pass to an external function, every caller does.
#
# These are hints:
#
# - A value has its IR type, if that is a pointer, a float or an integer of under 16 bits. Memory has its IR
#   struct type.
# - An index that is not known runs over a whole array, whose elements are like the first.
# - An integer that is only compared, or used as an index, is an Integer.
#
# What a phi, a select or a reused slot is used as passes to each of its inputs as a guess or a hint. It
# yields to all that the input says of itself, even by its IR type.

Package types!

# A fact is [Offset, Size, Form, Type]. Its form says what lies in those bytes:
#
#     /scalar                                   one Type: "Integer", "Pointer", "Float@double", ...
#     /object                                   a whole struct, and Type is its shape: see shapes.mg
#     [/array, Stride, Size, Form, Weight]      elements, each of that Size and Form
#     [/pointee, Offset, Size, Form, Weight]    a pointer, with that much at Offset of its target
#
# So an array is one fact, and so is a recursive struct. A form that a declaration gives weighs 1.
# One that the propagation wraps around another weighs more, which bounds how far forms nest.
Decl form(Form) descr [union(/scalar, /object, [/array, /number, /number, /form, /number], [/pointee, /number, /number, /form, /number])].
Decl fact(Fact) descr [record([/number, /number, /form, /any])].

# A claim is [Region, Fact].

# From the best to the worst:
#
#     /proven       holds whenever the value is computed, for every caller
#     /conditional  holds on some path, and so on all if memory has one type
#     /remote       the same, but carried along with much else: see `worn` in solve.mg
#     /guess        is usually right, such as that a root's integer parameter is a number
#     /rumor        a guess that was carried along
#     /hint         such as an IR type, yields to all of those
#     /hearsay      a hint that was carried along, and goes no further that way
#     /tentative    may be guessed later: see guesses.mg
#     /blank        says nothing, as zeros and undefined bytes do
#
# So fn:greatest gives the worse of two grades.
Decl grade(Grade) descr [enum(/proven, /conditional, /remote, /guess, /rumor, /hint, /hearsay, /tentative, /blank)].

Decl next_grade(Grade, Worse) bound [/grade, /grade].
next_grade(Grade, Worse) :- :list:member([Grade, Worse], [
  [/conditional, /remote], [/remote, /guess], [/guess, /rumor], [/rumor, /hint], [/hint, /hearsay], [/tentative, /blank]]).

# What a grade counts as once the propagation is over.
Decl rounded(Grade, Rounded) bound [/grade, /grade].
rounded(Grade, fn:if(fn:eq(Grade, /remote), /conditional, fn:eq(Grade, /rumor), /guess, Grade)) :- grade(Grade).

# A window [Start, End, Shift] takes the bytes from Start to End of a region, and puts them Shift further on.
Decl window(Window) descr [record([/number, /number, /number])].

# The windows that bring some bytes, or all from Start on, to the start of a region.
Decl taking(Start, Size, Window) descr [deferred(), mode("+", "+", "-")].
taking(Start, Size, [Start, fn:plus(Start, Size), fn:minus(Start)]).

Decl onward(Start, Window) descr [deferred(), mode("+", "-")].
onward(Start, [Start, fn:endless(), fn:minus(Start)]).

# The window that brings Size bytes from Start to At.
Decl carrying(Start, Size, At, Window) descr [deferred(), mode("+", "+", "+", "-")].
carrying(Start, Size, At, [Start, fn:plus(Start, Size), fn:minus(At, Start)]).

# The Size of an array without a known end, and the End of a window that has none.
Decl endless(Size) descr [constant(fn:shift:left(1, 40))].

# Real offsets and sizes stay below this, so that their sums neither overflow nor look endless.
Decl huge(Bytes) descr [constant(fn:shift:left(1, 36))].

# The size of a pointer. An int has two bytes where pointers do.
word(Widest) :- target.pointer_bits(_, Bits), Bytes = fn:div(Bits, 8) |> do fn:group_by(), let Widest = fn:max(Bytes).
int_size(fn:least(4, Word)) :- word(Word).

# A fact about what lies behind a pointer.
Decl deep(Fact) descr [deferred(), mode("+")].
deep([_, _, [/pointee, _, _, _, _], _]).

Decl overlap(Fact, Other) descr [deferred(), mode("+", "+")].
overlap([Offset, Size, _, _], [Start, Length, _, _]) :- Start < fn:plus(Offset, Size), Offset < fn:plus(Start, Length).

Decl pointer_at(Offset, Target, Fact) descr [deferred(), mode("+", "+", "-")].
pointer_at(At, [Offset, Size, Form, Type], [At, fn:word(), [/pointee, Offset, Size, Form, 1], Type]).

Decl endless_array(Stride, Element, Fact) descr [deferred(), mode("+", "+", "-")].
endless_array(Stride, [Offset, Size, Form, Type], [Offset, fn:endless(), [/array, Stride, Size, Form, 1], Type]).

Decl further(Fact, Bytes, NewFact) descr [deferred(), mode("+", "+", "-")].
further([Offset, Size, Form, Type], Bytes, [fn:plus(Offset, Bytes), Size, Form, Type]).

# The elements of an array whose first and last start Span bytes apart. One alone is no array.
Decl spanning(Offset, Span, Array, Type, Fact) descr [deferred(), mode("+", "+", "+", "+", "-")].
spanning(Offset, 0, [/array, _, Each, Inner, _], Type, [Offset, Each, Inner, Type]).
spanning(Offset, Span, Array, Type, [Offset, fn:least(fn:plus(Span, Each), fn:endless()), Array, Type]) :-
  Span > 0, Array = [/array, _, Each, _, _].

# The part of a fact that lies between Start and End: all of it, or some elements of an array.
Decl clipped(Fact, Start, End, Part) descr [deferred(), mode("+", "+", "+", "-")].
clipped(Fact, Start, End, Fact) :- Fact = [Offset, Size, _, _], Offset >= Start, Size < fn:huge(), fn:plus(Offset, Size) <= End.
clipped([Offset, Size, Form, Type], Start, End, [fn:first_element(Offset, Stride, Start), Size, Form, Type]) :-
  endless(Size), End > fn:huge(), Offset <= Start, Form = [/array, Stride, _, _, _].

# An array that loses its start keeps no more than trees can show, or a pointer that walks over
# it would give a new one at each step.
clipped([Offset, Size, Form, Type], Start, End, Part) :-
  Form = [/array, Stride, Each, _, _], fn:least(Size, End) < fn:huge(),
  first_element(Offset, Stride, Start, First), Last = fn:least(fn:plus(Offset, Size), End), fn:minus(Last, First) < Size,
  Room = fn:minus(Last, First, Each), Room >= 0, Kept = fn:if(fn:eq(First, Offset), Room, fn:least(Room, fn:offset_limit())),
  spanning(First, fn:minus(Kept, fn:mod(Kept, Stride)), Form, Type, Part).

# Where the first element at or after Start lies, in an array that begins at Offset.
Decl first_element(Offset, Stride, Start, First) descr [deferred(), mode("+", "+", "+", "-")].
first_element(Offset, Stride, Start, fn:plus(Offset, fn:align_up(fn:greatest(0, fn:minus(Start, Offset)), Stride))).

# Where an offset falls within its element. It is never negative.
Decl wrapped_offset(Offset, Stride, Within) descr [deferred(), mode("+", "+", "-")].
wrapped_offset(Offset, Stride, fn:mod(fn:plus(fn:mod(Offset, Stride), Stride), Stride)).
