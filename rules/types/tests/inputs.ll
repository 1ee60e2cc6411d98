; What is meant for one input of a phi, a select or a slot leaves the other its own type.
; query: :list:member(Name, ["single", "count"]), entity_name(Value, Name), types.marked_tree(Value, Tree)
; row: single | @selected:%single | {[-1]:Pointer, [-1,-1]:Float@float?}
; row: single | @joined:%single | {[-1]:Pointer, [-1,-1]:Float@float?}
; row: single | @through_a_slot:%single | {[-1]:Pointer, [-1,-1]:Float@float?}
; row: single | @from_the_other_input:%single | {[-1]:Pointer, [-1,-1]:Float@float?}
; row: count | @bits_in_a_slot:%count | {[-1]:Integer?}
; row: count | @bits_in_a_phi:%count | {[-1]:Integer?}

target datalayout = "e-i64:64"

define void @selected(i1 %wide, double %x) {
entry:
  %double = alloca double
  %single = alloca [2 x float]
  %either = select i1 %wide, ptr %double, ptr %single
  br i1 %wide, label %then, label %done
then:
  store double %x, ptr %either
  br label %done
done:
  ret void
}

define void @joined(i1 %wide, double %x) {
entry:
  %double = alloca double
  %single = alloca [2 x float]
  br i1 %wide, label %other, label %join
other:
  br label %join
join:
  %either = phi ptr [ %single, %entry ], [ %double, %other ]
  br i1 %wide, label %then, label %done
then:
  store double %x, ptr %either
  br label %done
done:
  ret void
}

define void @through_a_slot(double %x) {
  %slot = alloca ptr
  %double = alloca double
  %single = alloca [2 x float]
  store double %x, ptr %double
  store ptr %double, ptr %slot
  store ptr %single, ptr %slot
  ret void
}

define void @bits_in_a_slot(i64 %count, double %x) {
  %slot = alloca i64
  %bits = bitcast double %x to i64
  store i64 %bits, ptr %slot
  store i64 %count, ptr %slot
  ret void
}

; The first input is a double only in a branch, and the second a pair of floats only by its IR type.
define void @from_the_other_input(i1 %wide, ptr %double, double %x, ptr %out) {
entry:
  %single = alloca [2 x float]
  %either = select i1 %wide, ptr %double, ptr %single
  store ptr %either, ptr %out
  br i1 %wide, label %then, label %done
then:
  store double %x, ptr %double
  br label %done
done:
  ret void
}

define void @bits_in_a_phi(i1 %wide, i64 %count, double %x, ptr %out) {
entry:
  br i1 %wide, label %then, label %join
then:
  %bits = bitcast double %x to i64
  br label %join
join:
  %either = phi i64 [ %count, %entry ], [ %bits, %then ]
  store i64 %either, ptr %out
  ret void
}
