; query: alloc.escaped(Object), alloc.allocation(Object, _)

@public = global ptr @behind                  ; row: @public
@behind = internal global i32 0               ; row: @behind
@table = constant ptr @in_table               ; row: @table
@in_table = internal global i32 0             ; row: @in_table
@sectioned = internal global i32 0, section "set"  ; row: @sectioned
@aliased = internal global i32 0              ; row: @aliased
@alias = alias i32, ptr @aliased
@returned = internal global i32 0             ; row: @returned
@from_callback = internal global i32 0        ; row: @from_callback
@to_device = internal global i32 0            ; row: @to_device
@private = internal global i32 0

define ptr @f(ptr %out) personality ptr @unwind {
e:
  %passed = alloca ptr                        ; row: @f:%passed
  %held = alloca i32                          ; row: @f:%held
  %stored = alloca i32                        ; row: @f:%stored
  %as_number = alloca i32                     ; row: @f:%as_number
  %to_assembly = alloca i32                   ; row: @f:%to_assembly
  %to_weak = alloca i32                       ; row: @f:%to_weak
  %measured = alloca i32
  store ptr %held, ptr %passed
  call void @external(ptr %passed)
  store ptr %stored, ptr %out
  %number = ptrtoint ptr %as_number to i64
  call void @external_number(i64 %number)
  call void asm "", "r"(ptr %to_assembly)
  call void @replaceable(ptr %to_weak)
  call i64 @strlen(ptr %measured)
  call void @external(ptr @callback)
  %is.tampered = load ptr, ptr %passed
  %is.public = load ptr, ptr @public
  %is.constant = load ptr, ptr @table
  store i32 0, ptr @private
  invoke void @external(ptr null) to label %done unwind label %caught
done:
  ret ptr @returned
caught:
  %pad = landingpad { ptr, i32 } cleanup
  %is.thrown = extractvalue { ptr, i32 } %pad, 0
  resume { ptr, i32 } %pad
}

define internal ptr @callback(ptr %is.callback) {
  ret ptr @from_callback
}

define internal void @start_channel(i64 %channel) {
  %step = shl i64 %channel, 5
  %address = add i64 %step, 1073872896
  %register = inttoptr i64 %address to ptr
  store volatile ptr @to_device, ptr %register
  ret void
}

define weak void @replaceable(ptr %p) {
  ret void
}

declare void @external(ptr)
declare void @external_number(i64)
declare i64 @strlen(ptr)
declare i32 @unwind(...)

; rule: probe(Name, Object) :- entity_name(Pointer, Name), :string:starts_with(Name, "is."), alloc.points_to(Pointer, Object, _).
; query: probe(Name, Object)
; row: is.tampered | @f:%held
; row: is.tampered | /unknown
; row: is.public | @behind
; row: is.public | /unknown
; row: is.constant | @in_table
; row: is.thrown | /unknown
; row: is.callback | /unknown

; query: alloc.may_touch(Store, "write", "@behind")
; row: @f:%e:9
; row: @start_channel:%0:3
; query: alloc.may_touch(Store, "write", "@private")
; row: @f:%e:19
