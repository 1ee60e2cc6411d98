; Integer operations, and floats and addresses that pass through them.
; rule: Decl checked(Value) bound [/value].
; query: checked(Value), types.marked_tree(Value, Tree)

target datalayout = "e-i64:64"

define void @addresses(ptr %p, ptr %q, i32 %n) {
  store float 1.0, ptr %q
  %field = getelementptr inbounds i8, ptr %p, i64 8
  store float 1.0, ptr %field
  %a = ptrtoint ptr %p to i64
  %b = ptrtoint ptr %q to i64
  %distance = sub i64 %a, %b
  ; rule: checked("@addresses:%distance").
  ; row: @addresses:%distance | {[-1]:Integer}
  %moved = add i64 %a, 8
  ; rule: checked("@addresses:%moved").
  ; row: @addresses:%moved | {[-1]:Pointer, [-1,0]:Float@float}
  %count = sext i32 %n to i64
  %back = sub i64 %a, %count
  ; rule: checked("@addresses:%back").
  ; row: @addresses:%back | {[-1]:Pointer}
  %aligned = and i64 %b, -16
  ; rule: checked("@addresses:%aligned").
  ; row: @addresses:%aligned | {[-1]:Pointer, [-1,0]:Float@float?}
  %low = and i64 %a, 7
  ; rule: checked("@addresses:%low").
  ; row: @addresses:%low | {[-1]:Integer}
  %rest = urem i64 %a, 128
  ; rule: checked("@addresses:%rest").
  ; row: @addresses:%rest | {[-1]:Integer}
  %hash = lshr i64 %a, 4
  ; rule: checked("@addresses:%hash").
  ; row: @addresses:%hash | {}
  %product = mul i64 %distance, %count
  ; rule: checked("@addresses:%product").
  ; row: @addresses:%product | {[-1]:Integer}
  ret void
}

define void @float_bits(double %x, <2 x float> %v) {
  %bits = bitcast double %x to i64
  %negated = xor i64 %bits, -9223372036854775808
  ; rule: checked("@float_bits:%negated").
  ; row: @float_bits:%negated | {[-1]:Float@double}
  %normal = or i64 %bits, 4607182418800017408
  ; rule: checked("@float_bits:%normal").
  ; row: @float_bits:%normal | {[-1]:Float@double}
  %magnitude = and i64 %bits, 9223372036854775807
  ; rule: checked("@float_bits:%magnitude").
  ; row: @float_bits:%magnitude | {[-1]:Float@double?}
  %mixed = mul i64 %bits, 3
  ; rule: checked("@float_bits:%mixed").
  ; row: @float_bits:%mixed | {}
  %lanes = bitcast <2 x float> %v to <2 x i32>
  %flipped = xor <2 x i32> %lanes, splat (i32 -2147483648)
  ; rule: checked("@float_bits:%flipped").
  ; row: @float_bits:%flipped | {[-1]:Float@float}
  ret void
}

; rustc passes [f32; 2] as an i64.
define float @two_floats(i64 %pair) {
  ; rule: checked("@two_floats:%pair").
  ; row: @two_floats:%pair | {[-1]:Float@float}
  %low = trunc i64 %pair to i32
  %x = bitcast i32 %low to float
  %shifted = lshr i64 %pair, 32
  %high = trunc i64 %shifted to i32
  %y = bitcast i32 %high to float
  %sum = fadd float %x, %y
  ret float %sum
}

; clang passes struct { float; int; } as an i64.
define i64 @float_and_int(float %x, float %y) {
  %bits = bitcast float %x to i32
  %low = zext i32 %bits to i64
  %n = fptosi float %y to i32
  %wide = zext i32 %n to i64
  %high = shl nuw i64 %wide, 32
  %both = or disjoint i64 %high, %low
  ; rule: checked("@float_and_int:%both").
  ; row: @float_and_int:%both | {[0]:Float@float, [4]:Integer, [5]:Integer, [6]:Integer, [7]:Integer}
  ret i64 %both
}

; With no evidence, a root's integer is only assumed to be a number.
define i64 @passes_on(i64 %unknown) {
  ; rule: checked("@passes_on:%unknown").
  ; row: @passes_on:%unknown | {[-1]:Integer?}
  ret i64 %unknown
}

define void @guesses(ptr %p, i16 %step) {
entry:
  %wide = sext i16 %step to i64
  br label %loop
loop:
  %counter = phi i64 [ 0, %entry ], [ %counted, %loop ]
  ; rule: checked("@guesses:%counter").
  ; row: @guesses:%counter | {[-1]:Integer}
  %product = phi i64 [ 1, %entry ], [ %multiplied, %loop ]
  ; rule: checked("@guesses:%product").
  ; row: @guesses:%product | {[-1]:Integer?}
  %counted = add i64 %counter, 1
  %multiplied = mul i64 %product, %wide
  %compared = call i64 @opaque()
  ; rule: checked("@guesses:%compared").
  ; row: @guesses:%compared | {[-1]:Integer?}
  %stored = call i64 @opaque()
  ; rule: checked("@guesses:%stored").
  ; row: @guesses:%stored | {}
  store i64 %stored, ptr %p
  %again = icmp eq i64 %compared, 0
  br i1 %again, label %loop, label %done
done:
  ret void
}

declare i64 @opaque()
