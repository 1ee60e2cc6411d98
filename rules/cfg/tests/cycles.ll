; A cycle with two entries is no natural loop.
; query: cfg.loop(Header)
; row: @spin:%again

; query: cfg.in_cycle(Block)
; row: @irreducible:%left
; row: @irreducible:%right
; row: @spin:%again

; query: cfg.reaches("@irreducible:%left", Block)
; row: @irreducible:%left
; row: @irreducible:%right
; row: @irreducible:%done

; query: cfg.exit(Block)
; row: @irreducible:%done
define void @irreducible(i1 %c) {
entry:
  br i1 %c, label %left, label %right
left:
  br label %right
right:
  br i1 %c, label %left, label %done
done:
  ret void
}

; query: cfg.infinite_loop(Block, First)
; row: @spin:%again | @spin:%again

; query: cfg.ipdom("@spin:%entry", PostDominator)
; row: @spin:%again
define void @spin() {
entry:
  br label %again
again:
  br label %again
}
