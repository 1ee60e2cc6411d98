; Calls of helpers, of the library, and of what is annotated for Enzyme.
; rule: Decl checked(Value) bound [/value].
; query: checked(Value), types.marked_tree(Value, Tree)

target datalayout = "e-i64:64"

define internal void @copy(ptr %to, ptr %from, i64 %n) {
  ; rule: checked("@copy:%to").
  ; row: @copy:%to | {[-1]:Pointer}
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %from, i64 %n, i1 false)
  ret void
}

define internal i64 @get(ptr %p) {
  ; rule: checked("@get:%p").
  ; row: @get:%p | {[-1]:Pointer}
  %field = getelementptr inbounds i8, ptr %p, i64 8
  %bits = load i64, ptr %field
  ret i64 %bits
}

define internal ptr @same(ptr %p) {
  ret ptr %p
}

; The helpers do not mix the types of their two callers.
define void @with_doubles(ptr %to, ptr %from, double %x) {
  ; rule: checked("@with_doubles:%to").
  ; row: @with_doubles:%to | {[-1]:Pointer, [-1,0]:Float@double, [-1,8]:Float@double}
  store double %x, ptr %from
  %second = getelementptr inbounds i8, ptr %from, i64 8
  store double %x, ptr %second
  call void @copy(ptr %to, ptr %from, i64 16)
  %got = call i64 @get(ptr %from)
  ; rule: checked("@with_doubles:%got").
  ; row: @with_doubles:%got | {[-1]:Float@double}
  %alias = call ptr @same(ptr %second)
  ; rule: checked("@with_doubles:%alias").
  ; row: @with_doubles:%alias | {[-1]:Pointer, [-1,0]:Float@double}
  ret void
}

define void @with_floats(ptr %to, ptr %from, <2 x float> %x) {
  ; rule: checked("@with_floats:%to").
  ; row: @with_floats:%to | {[-1]:Pointer, [-1,0]:Float@float}
  store <2 x float> %x, ptr %from
  %second = getelementptr inbounds i8, ptr %from, i64 8
  store <2 x float> %x, ptr %second
  call void @copy(ptr %to, ptr %from, i64 4)
  %got = call i64 @get(ptr %from)
  ; rule: checked("@with_floats:%got").
  ; row: @with_floats:%got | {[-1]:Float@float}
  %alias = call ptr @same(ptr %second)
  ; rule: checked("@with_floats:%alias").
  ; row: @with_floats:%alias | {[-1]:Pointer, [-1,0]:Float@float, [-1,4]:Float@float}
  ret void
}

; What all callers agree on is proven only if there can be no others.
define internal void @private(i64 %bits) {
  ; rule: checked("@private:%bits").
  ; row: @private:%bits | {[-1]:Float@double}
  ret void
}

define void @public(i64 %bits) {
  ; rule: checked("@public:%bits").
  ; row: @public:%bits | {[-1]:Float@double?}
  ret void
}

define void @agrees(double %x) {
  %bits = bitcast double %x to i64
  call void @private(i64 %bits)
  call void @public(i64 %bits)
  ret void
}

; What a branch shows is assumed, but a failed check does not count as one.
define void @branches(ptr %checked, ptr %sometimes, i1 %ok, i1 %wanted) {
  ; rule: checked("@branches:%checked").
  ; row: @branches:%checked | {[-1]:Pointer, [-1,0]:Float@float}
  ; rule: checked("@branches:%sometimes").
  ; row: @branches:%sometimes | {[-1]:Pointer, [-1,0]:Float@float?}
entry:
  br i1 %ok, label %go, label %fail
fail:
  unreachable
go:
  store float 1.0, ptr %checked
  br i1 %wanted, label %then, label %done
then:
  store float 1.0, ptr %sometimes
  br label %done
done:
  ret void
}

define void @library(double %x, ptr %whole, ptr %v, ptr %w, ptr %n, ptr %old) {
  ; rule: checked("@library:%whole").
  ; row: @library:%whole | {[-1]:Pointer, [-1,0]:Float@double}
  ; rule: checked("@library:%v").
  ; row: @library:%v | {[-1]:Pointer, [-1,-1]:Float@float?}
  ; rule: checked("@library:%w").
  ; row: @library:%w | {[-1]:Pointer, [-1,-1]:Float@double?}
  ; rule: checked("@library:%n").
  ; row: @library:%n | {[-1]:Pointer, [-1,0]:Integer, [-1,1]:Integer, [-1,2]:Integer, [-1,3]:Integer}
  %fraction = call double @modf(double %x, ptr %whole)
  %dot = call float @cblas_sdot(i32 4, ptr %v, i32 1, ptr %v, i32 1)
  call void @dscal_(ptr %n, ptr %whole, ptr %w, ptr %n)
  store double %x, ptr %old
  %grown = call ptr @realloc(ptr %old, i64 64)
  ; rule: checked("@library:%grown").
  ; row: @library:%grown | {[-1]:Pointer, [-1,0]:Float@double?}
  %bits = bitcast double %x to i64
  %ones = call i64 @llvm.ctpop.i64(i64 %bits)
  ; rule: checked("@library:%ones").
  ; row: @library:%ones | {[-1]:Integer}
  %sum = call { i64, i1 } @llvm.uadd.with.overflow.i64(i64 %ones, i64 1)
  ; rule: checked("@library:%sum").
  ; row: @library:%sum | {[-1]:Integer}
  ret void
}

define void @annotated(ptr %marked, ptr %passed, ptr %p) {
  ; rule: checked("@annotated:%marked").
  ; row: @annotated:%marked | {[-1]:Pointer, [-1,0]:Float@float?, [-1,4]:Float@float?}
  ; rule: checked("@annotated:%passed").
  ; row: @annotated:%passed | {[-1]:Pointer?, [-1,8]:Pointer?, [-1,8,-1]:Float@double?}
  call void @__enzyme_float(ptr %marked, i64 8)
  call void @typed(ptr %passed)
  %loaded = load i64, ptr %p, !enzyme_type !0
  ; rule: checked("@annotated:%loaded").
  ; row: @annotated:%loaded | {[-1]:Pointer?, [-1,-1]:Float@half?}
  ret void
}

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare double @modf(double, ptr)
declare float @cblas_sdot(i32, ptr, i32, ptr, i32)
declare void @dscal_(ptr, ptr, ptr, ptr)
declare ptr @realloc(ptr, i64)
declare i64 @llvm.ctpop.i64(i64)
declare { i64, i1 } @llvm.uadd.with.overflow.i64(i64, i64)
declare void @__enzyme_float(ptr, i64)
declare void @typed(ptr "enzyme_type"="{[-1]:Pointer, [-1,8]:Pointer, [-1,8,-1]:Float@double}")

!0 = !{!"Unknown", i32 -1, !1}
!1 = !{!"Pointer", i32 -1, !2}
!2 = !{!"Float@half"}
