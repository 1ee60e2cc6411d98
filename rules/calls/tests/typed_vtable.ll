; With typed pointers, a cast stands between an object and its vtable pointer.

%Door = type { i32 (...)** }

@_ZTV4Door = constant { [4 x i8*] } { [4 x i8*] [i8* null, i8* null, i8* bitcast (void (%Door*)* @_ZN4Door4openEv to i8*), i8* bitcast (void (%Door*)* @_ZN4Door5closeEv to i8*)] }

declare void @_ZN4Door4openEv(%Door*)
declare void @_ZN4Door5closeEv(%Door*)

; rule: library.calls_nothing(Function) :- declaration(Function, _).
; query: calls.virtual(Call), calls.may_call(Call, Function)
define void @shut(%Door* %door) noinline optnone {
entry:
  %first = bitcast %Door* %door to void (%Door*)***
  %vtable = load void (%Door*)**, void (%Door*)*** %first
  %slot = getelementptr inbounds void (%Door*)*, void (%Door*)** %vtable, i64 1
  %method = load void (%Door*)*, void (%Door*)** %slot
  call void %method(%Door* dereferenceable(8) %door)  ; row: @shut:%entry:4 | @_ZN4Door5closeEv
  ret void
}
