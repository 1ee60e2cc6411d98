; Keywords, nodes and fields that no LLVM has yet. They are kept.

; => flag("@g", "brand_new")
; => flag("@g", "shiny")
@g = brand_new global i32 0, shiny

; => attribute("@f", "return", "splendid", "")
; => attribute("@f", 0, "sturdy", "very, much")
; => attribute("@f", "function", "speedy", 3)
define splendid i32 @f(ptr sturdy(very, much) %p) speedy(3) {
  ; => flag("@f:%v", "careful")
  ; => property("@f:%v", "align", 4)
  ; => property("@f:%v", "cache", 2)
  %v = load careful i32, ptr %p, align 4, cache(2)
  ret i32 %v
}

; => md_node("!0", "DINovelty")
; => md_keyword("!0", "mood", "Cheerful")
; => md_keyword("!0", "mood", "4")
; => md_keyword("!0", "huge", "340282366920938463463374607431768211456")
!0 = !DINovelty(mood: Cheerful | 4, huge: 340282366920938463463374607431768211456)

; => summary("future.ll", 0, "module", "(path: \"a.o\", hash: (0, 0, 0, 0, 0))")
; => summary("future.ll", 1, "blockcount", "7")
^0 = module: (path: "a.o", hash: (0, 0, 0, 0, 0))
^1 = blockcount: 7
