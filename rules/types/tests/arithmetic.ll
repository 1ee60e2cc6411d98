; Integer operations, and floats and addresses that pass through them.

target datalayout = "e-i64:64"

define void @addresses(ptr %p, ptr %q, i32 %n) {
  store float 1.0, ptr %q
  %field = getelementptr inbounds i8, ptr %p, i64 8
  store float 1.0, ptr %field
  %a = ptrtoint ptr %p to i64
  %b = ptrtoint ptr %q to i64
  %distance = sub i64 %a, %b
  ; query: types.marked_tree("@addresses:%distance", Tree)
  ; row: {[-1]:Integer}
  %moved = add i64 %a, 8
  ; query: types.marked_tree("@addresses:%moved", Tree)
  ; row: {[-1]:Pointer, [-1,0]:Float@float}
  %count = sext i32 %n to i64
  %back = sub i64 %a, %count
  ; query: types.marked_tree("@addresses:%back", Tree)
  ; row: {[-1]:Pointer}
  %aligned = and i64 %b, -16
  ; query: types.marked_tree("@addresses:%aligned", Tree)
  ; row: {[-1]:Pointer, [-1,0]:Float@float?}
  %low = and i64 %a, 7
  ; query: types.marked_tree("@addresses:%low", Tree)
  ; row: {[-1]:Integer}
  %rest = urem i64 %a, 128
  ; query: types.marked_tree("@addresses:%rest", Tree)
  ; row: {[-1]:Integer}
  %hash = lshr i64 %a, 4
  ; query: types.marked_tree("@addresses:%hash", Tree)
  ; row: {}
  %product = mul i64 %distance, %count
  ; query: types.marked_tree("@addresses:%product", Tree)
  ; row: {[-1]:Integer}
  ret void
}

define void @float_bits(double %x, <2 x float> %v) {
  %bits = bitcast double %x to i64
  %negated = xor i64 %bits, -9223372036854775808
  ; query: types.marked_tree("@float_bits:%negated", Tree)
  ; row: {[-1]:Float@double}
  %normal = or i64 %bits, 4607182418800017408
  ; query: types.marked_tree("@float_bits:%normal", Tree)
  ; row: {[-1]:Float@double}
  %magnitude = and i64 %bits, 9223372036854775807
  ; query: types.marked_tree("@float_bits:%magnitude", Tree)
  ; row: {[-1]:Float@double?}
  %mixed = mul i64 %bits, 3
  ; query: types.marked_tree("@float_bits:%mixed", Tree)
  ; row: {}
  %lanes = bitcast <2 x float> %v to <2 x i32>
  %flipped = xor <2 x i32> %lanes, splat (i32 -2147483648)
  ; query: types.marked_tree("@float_bits:%flipped", Tree)
  ; row: {[-1]:Float@float}
  ret void
}

; rustc passes [f32; 2] as an i64.
define float @two_floats(i64 %pair) {
  ; query: types.marked_tree("@two_floats:%pair", Tree)
  ; row: {[-1]:Float@float}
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
  ; query: types.marked_tree("@float_and_int:%both", Tree)
  ; row: {[0]:Float@float, [4]:Integer, [5]:Integer, [6]:Integer, [7]:Integer}
  ret i64 %both
}

; With no evidence, a root's integer is only assumed to be a number.
define i64 @passes_on(i64 %unknown) {
  ; query: types.marked_tree("@passes_on:%unknown", Tree)
  ; row: {[-1]:Integer?}
  ret i64 %unknown
}

define void @guesses(ptr %p, i16 %step) {
entry:
  %wide = sext i16 %step to i64
  br label %loop
loop:
  %counter = phi i64 [ 0, %entry ], [ %counted, %loop ]
  ; query: types.marked_tree("@guesses:%counter", Tree)
  ; row: {[-1]:Integer}
  %product = phi i64 [ 1, %entry ], [ %multiplied, %loop ]
  ; query: types.marked_tree("@guesses:%product", Tree)
  ; row: {[-1]:Integer?}
  %counted = add i64 %counter, 1
  %multiplied = mul i64 %product, %wide
  %compared = call i64 @opaque()
  ; query: types.marked_tree("@guesses:%compared", Tree)
  ; row: {[-1]:Integer?}
  %stored = call i64 @opaque()
  ; query: types.marked_tree("@guesses:%stored", Tree)
  ; row: {}
  store i64 %stored, ptr %p
  %again = icmp eq i64 %compared, 0
  br i1 %again, label %loop, label %done
done:
  ret void
}

declare i64 @opaque()
