; query: ssa.variable(Variable)
; row: @f:%marked
; row: @f:%sometimes
; query: ssa.copy(Load, Origin)
; row: @f:%first | @f:%n
; row: @f:%again | @f:%merged
; query: ssa.incoming(Phi, From, Origin)
; row: @f:%merged | @f:%entry | /undefined
; row: @f:%merged | @f:%then | @f:%n
; query: ssa.may_be_undefined(Load)
; row: @f:%merged
; row: @f:%again
define i32 @f(i1 %which, i32 %n) {
entry:
  %marked = alloca i32
  %sometimes = alloca i32
  %volatile = alloca i32
  %punned = alloca i32
  %bytes = bitcast i32* %marked to i8*
  call void @llvm.lifetime.start.p0i8(i64 4, i8* %bytes)
  store i32 %n, i32* %marked
  store volatile i32 0, i32* %volatile
  %half = bitcast i32* %punned to i16*
  store i16 0, i16* %half
  br i1 %which, label %then, label %join
then:
  %first = load i32, i32* %marked
  store i32 %first, i32* %sometimes
  br label %join
join:
  %merged = load i32, i32* %sometimes
  %again = load i32, i32* %sometimes
  ret i32 %again
}

declare void @llvm.lifetime.start.p0i8(i64, i8*)
