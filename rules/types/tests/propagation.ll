; Copies of bytes: memory, getelementptr, casts, aggregates, vectors and globals.
; rule: Decl checked(Value) bound [/value].
; query: checked(Value), types.marked_tree(Value, Tree)

target datalayout = "e-m:e-p270:32:32-i64:64-i128:128-f80:128-n8:16:32:64-S128"

; A use types the memory, and the memory its other loads and stores.
define void @memory(ptr %from, ptr %to) {
  ; rule: checked("@memory:%from").
  ; row: @memory:%from | {[-1]:Pointer, [-1,16]:Float@double}
  ; rule: checked("@memory:%to").
  ; row: @memory:%to | {[-1]:Pointer, [-1,0]:Float@double}
  %field = getelementptr inbounds i8, ptr %from, i64 16
  ; rule: checked("@memory:%field").
  ; row: @memory:%field | {[-1]:Pointer, [-1,0]:Float@double}
  %bits = load i64, ptr %field
  ; rule: checked("@memory:%bits").
  ; row: @memory:%bits | {[-1]:Float@double}
  store i64 %bits, ptr %to
  %x = load double, ptr %field
  %y = fneg double %x
  ret void
}

define void @behind(ptr %holder, ptr %other) {
  ; rule: checked("@behind:%holder").
  ; row: @behind:%holder | {[-1]:Pointer, [-1,0]:Pointer, [-1,0,0]:Float@float}
  ; rule: checked("@behind:%other").
  ; row: @behind:%other | {[-1]:Pointer, [-1,0]:Pointer, [-1,0,0]:Float@float}
  %address = load i64, ptr %holder
  ; rule: checked("@behind:%address").
  ; row: @behind:%address | {[-1]:Pointer, [-1,0]:Float@float}
  %p = inttoptr i64 %address to ptr
  %x = load float, ptr %p
  %y = fneg float %x
  store i64 %address, ptr %other
  ret void
}

define void @allocations(double %x) {
  %full = call ptr @malloc(i64 16)
  ; rule: checked("@allocations:%full").
  ; row: @allocations:%full | {[-1]:Pointer, [-1,-1]:Float@double}
  store double %x, ptr %full
  %second = getelementptr inbounds double, ptr %full, i64 1
  store double %x, ptr %second
  %part = call ptr @malloc(i64 16)
  ; rule: checked("@allocations:%part").
  ; row: @allocations:%part | {[-1]:Pointer, [-1,0]:Float@double}
  store double %x, ptr %part
  %slot = alloca i64
  ; rule: checked("@allocations:%slot").
  ; row: @allocations:%slot | {[-1]:Pointer, [-1,-1]:Pointer, [-1,-1,0]:Float@double}
  store ptr %part, ptr %slot
  ret void
}

define void @copies(ptr %to, ptr %unknown, i64 %n, float %x, double %y) {
  ; rule: checked("@copies:%to").
  ; row: @copies:%to | {[-1]:Pointer, [-1,0]:Float@float, [-1,8]:Float@double}
  ; rule: checked("@copies:%unknown").
  ; row: @copies:%unknown | {[-1]:Pointer, [-1,0]:Float@double?}
  ; rule: checked("@copies:%n").
  ; row: @copies:%n | {[-1]:Integer}
  %from = alloca [24 x i8]
  store float %x, ptr %from
  %eight = getelementptr inbounds i8, ptr %from, i64 8
  store double %y, ptr %eight
  %sixteen = getelementptr inbounds i8, ptr %from, i64 16
  store double %y, ptr %sixteen
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %from, i64 16, i1 false)
  call void @llvm.memmove.p0.p0.i64(ptr %unknown, ptr %eight, i64 %n, i1 false)
  ret void
}

define void @aggregates(double %x, ptr %p, ptr %out) {
  ; rule: checked("@aggregates:%out").
  ; row: @aggregates:%out | {[-1]:Pointer, [-1,0]:Pointer, [-1,0,0]:Float@float, [-1,8]:Float@double}
  %bits = bitcast double %x to i64
  %half = insertvalue { i16, i64 } poison, i64 %bits, 1
  ; rule: checked("@aggregates:%half").
  ; row: @aggregates:%half | {[0]:Anything?, [1]:Anything?, [2]:Anything?, [3]:Anything?, [4]:Anything?, [5]:Anything?, [6]:Anything?, [7]:Anything?, [8]:Float@double}
  %pair = insertvalue { i16, i64 } %half, i16 7, 0
  %back = extractvalue { i16, i64 } %pair, 1
  ; rule: checked("@aggregates:%back").
  ; row: @aggregates:%back | {[-1]:Float@double}
  store float 1.0, ptr %p
  %fat = insertvalue { ptr, i64 } zeroinitializer, ptr %p, 0
  %whole = insertvalue { ptr, i64 } %fat, i64 %bits, 1
  ; rule: checked("@aggregates:%whole").
  ; row: @aggregates:%whole | {[0]:Pointer, [0,0]:Float@float, [8]:Float@double}
  store { ptr, i64 } %whole, ptr %out
  ret void
}

define void @vectors(float %x, ptr %p, i32 %lane) {
  %bits = bitcast float %x to i32
  %one = insertelement <2 x i32> poison, i32 %bits, i32 0
  %both = shufflevector <2 x i32> %one, <2 x i32> poison, <2 x i32> zeroinitializer
  ; rule: checked("@vectors:%both").
  ; row: @vectors:%both | {[-1]:Float@float}
  %some = extractelement <2 x i32> %both, i32 %lane
  ; rule: checked("@vectors:%some").
  ; row: @vectors:%some | {[-1]:Float@float?}
  %loaded = load <2 x i64>, ptr %p
  ; rule: checked("@vectors:%loaded").
  ; row: @vectors:%loaded | {[8]:Float@double}
  %upper = extractelement <2 x i64> %loaded, i32 1
  %y = bitcast i64 %upper to double
  %z = fneg double %y
  ret void
}

define void @atomics(ptr %a, ptr %b, double %x) {
  ; rule: checked("@atomics:%a").
  ; row: @atomics:%a | {[-1]:Pointer, [-1,0]:Float@double}
  ; rule: checked("@atomics:%b").
  ; row: @atomics:%b | {[-1]:Pointer, [-1,0]:Float@double}
  %bits = bitcast double %x to i64
  %old = atomicrmw xchg ptr %a, i64 %bits seq_cst
  ; rule: checked("@atomics:%old").
  ; row: @atomics:%old | {[-1]:Float@double}
  %pair = cmpxchg ptr %b, i64 0, i64 %bits seq_cst seq_cst
  ret void
}

@cell = global i64 0
; rule: checked("@cell").
; row: @cell | {[-1]:Pointer, [-1,-1]:Float@double?}
@table = constant { ptr, float } { ptr @cell, float 1.0 }
; rule: checked("@table").
; row: @table | {[-1]:Pointer, [-1,0]:Pointer, [-1,0,0]:Float@double?, [-1,8]:Float@float}

define void @writes_global(double %x) {
  store double %x, ptr @cell
  ret void
}

define void @reads_global() {
  %bits = load i64, ptr @cell
  ; rule: checked("@reads_global:%bits").
  ; row: @reads_global:%bits | {[-1]:Float@double?}
  ret void
}

; A counted loop gives its offsets, and one of unknown length a wildcard.
define void @loops(ptr %counted, ptr %open, ptr %walked, i64 %n, float %x) {
  ; rule: checked("@loops:%counted").
  ; row: @loops:%counted | {[-1]:Pointer, [-1,8]:Float@float?, [-1,20]:Float@float?, [-1,32]:Float@float?}
  ; rule: checked("@loops:%open").
  ; row: @loops:%open | {[-1]:Pointer, [-1,-1]:Float@float?}
  ; rule: checked("@loops:%walked").
  ; row: @loops:%walked | {[-1]:Pointer, [-1,-1]:Float@float?, [-1,0]:Float@float}
entry:
  br label %loop
loop:
  %i = phi i64 [ 2, %entry ], [ %next, %loop ]
  %cursor = phi ptr [ %walked, %entry ], [ %advanced, %loop ]
  %a = getelementptr inbounds float, ptr %counted, i64 %i
  store float %x, ptr %a
  %b = getelementptr inbounds float, ptr %open, i64 %n
  store float %x, ptr %b
  store float %x, ptr %cursor
  %advanced = getelementptr inbounds i8, ptr %cursor, i64 4
  %next = add i64 %i, 3
  %more = icmp slt i64 %next, 10
  br i1 %more, label %loop, label %done
done:
  ret void
}

; A merge is the meet of its inputs; zero may be anything.
define void @merges(i1 %c, double %x, ptr %a, ptr %b, ptr %unknown) {
  %bits = bitcast double %x to i64
  %or_zero = select i1 %c, i64 %bits, i64 0
  ; rule: checked("@merges:%or_zero").
  ; row: @merges:%or_zero | {[-1]:Float@double}
  %other = load i64, ptr %unknown
  %or_other = select i1 %c, i64 %bits, i64 %other
  ; rule: checked("@merges:%or_other").
  ; row: @merges:%or_other | {}
  store double %x, ptr %a
  store double %x, ptr %b
  %more = getelementptr inbounds i8, ptr %a, i64 8
  store double %x, ptr %more
  %either = select i1 %c, ptr %a, ptr %b
  ; rule: checked("@merges:%either").
  ; row: @merges:%either | {[-1]:Pointer, [-1,0]:Float@double}
  ret void
}

define void @phi_cycle(double %x, i1 %c) {
entry:
  %bits = bitcast double %x to i64
  br label %outer
outer:
  %a = phi i64 [ %bits, %entry ], [ %b, %inner ]
  ; rule: checked("@phi_cycle:%a").
  ; row: @phi_cycle:%a | {[-1]:Float@double}
  br label %inner
inner:
  %b = phi i64 [ %a, %outer ], [ 0, %inner ]
  br i1 %c, label %inner, label %outer
}

declare ptr @malloc(i64)
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.memmove.p0.p0.i64(ptr, ptr, i64, i1)
