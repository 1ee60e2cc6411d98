; rule: handles.source(/buffer, Global) :- global(Global, "variable", _), global_type(Global, "ptr").
; rule: handles.takes(/buffer, "@use", 0).
; rule: handles.takes_address(/buffer, "@use_at", 0).
; rule: outcome(Name, Global) :- handles.handle(_, Call, _, Global), entity_name(Call, Name).
; rule: outcome(Name, Message) :- handles.problem(Call, Message), entity_name(Call, Name).
; query: outcome(Name, Result)

@a = global ptr null
@b = global ptr null
@c = global ptr null

define void @values(i1 %which, ptr %given) {
entry:
  %a = load ptr, ptr @a
  %b = load ptr, ptr @b
  %half = insertvalue { ptr, [2 x ptr] } poison, ptr %a, 0
  %both = insertvalue { ptr, [2 x ptr] } %half, ptr %b, 1, 1
  %first = extractvalue { ptr, [2 x ptr] } %both, 0
  %last = extractvalue { ptr, [2 x ptr] } %both, 1, 1
  %field = call i32 @use(ptr %first)         ; row: field | @a
  %element = call i32 @use(ptr %last)        ; row: element | @b
  %vector = insertelement <2 x ptr> poison, ptr %b, i32 1
  %lane = extractelement <2 x ptr> %vector, i32 1
  %in_lane = call i32 @use(ptr %lane)        ; row: in_lane | @b
  %either = select i1 %which, ptr %a, ptr %b
  %selected = call i32 @use(ptr %either)     ; row: selected | the handle may come from @a or from @b
  %address = select i1 %which, ptr @a, ptr @b
  %at = call i32 @use_at(ptr %address)       ; row: at | the handle may come from @a or from @b
  %untouched = call i32 @use(ptr %given)
  br i1 %which, label %again, label %join
again:
  %a2 = load ptr, ptr @a
  br label %join
join:
  %same = phi ptr [ %a, %entry ], [ %a2, %again ]
  %different = phi ptr [ %a, %entry ], [ %b, %again ]
  %agreed = call i32 @use(ptr %same)         ; row: agreed | @a
  %merged = call i32 @use(ptr %different)    ; row: merged | the handle may come from @a or from @b
  ret void
}

define void @memory(i1 %which, i64 %n) {
  %one = alloca ptr
  %two = alloca ptr
  %lent = alloca ptr
  %pair = alloca [2 x ptr]
  %a = load ptr, ptr @a
  %b = load ptr, ptr @b
  store ptr %a, ptr %one
  %early = load ptr, ptr %one
  store ptr %b, ptr %one
  %before = call i32 @use(ptr %early)        ; row: before | @a
  %after = call i32 @use_at(ptr %one)        ; row: after | @b
  store ptr %a, ptr %two
  %target = select i1 %which, ptr %two, ptr null
  store ptr %b, ptr %target
  %aliased = call i32 @use_at(ptr %two)      ; row: aliased | the handle may come from @a or from elsewhere: memory that is not traced
  store ptr %a, ptr %lent
  call void @unknown(ptr %lent)
  %changed = call i32 @use_at(ptr %lent)     ; row: changed | the handle may come from @a or from elsewhere: memory that is not traced
  store ptr %b, ptr %lent
  %restored = call i32 @use_at(ptr %lent)    ; row: restored | the handle may come from @b or from elsewhere: memory that is not traced
  store ptr %a, ptr %pair
  call void @set_second(ptr %pair, ptr %b)
  %second = getelementptr ptr, ptr %pair, i64 1
  %kept = call i32 @use_at(ptr %pair)        ; row: kept | @a
  %filled = call i32 @use_at(ptr %second)    ; row: filled | @b
  call void @set_first(ptr @c, ptr %a)
  %reassigned = call i32 @use_at(ptr @c)     ; row: reassigned | the handle comes from @c, which may be reassigned at line 68 of the IR
                                             ; row: reassigned | @c
  ret void
}

define internal void @set_second(ptr %pair, ptr %handle) {
  %second = getelementptr ptr, ptr %pair, i64 1
  store ptr %handle, ptr %second
  ret void
}

define internal void @set_first(ptr %pair, ptr %handle) {
  store ptr %handle, ptr %pair
  ret void
}

declare i32 @use(ptr)
declare i32 @use_at(ptr)
declare void @unknown(ptr)
