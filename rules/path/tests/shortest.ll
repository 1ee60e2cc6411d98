; Each key has its own graph, and a goal's nearest node counts.
; rule: origin(Key, /a) :- edge(Key, _, _).
; rule: edge(1, /a, /b). edge(1, /b, /c). edge(1, /c, /d). edge(1, /b, /d). edge(1, /d, /a). edge(1, /d, /e).
; rule: edge(2, /a, /c). edge(2, /c, /d). edge(2, /f, /e).
; rule: goal(Key, /end, Node) :- origin(Key, _), :list:member(Node, [/d, /e]).
; rule: goal(2, /cut_off, /e).
; rule: Decl way(Key, Goal, Index, Node) descr [instance("path.shortest", {/origin: "origin", /edge: "edge", /goal: "goal"})].
; query: way(Key, Goal, Index, Node)
; row: 1 | /end | 0 | /a
; row: 1 | /end | 1 | /b
; row: 1 | /end | 2 | /d
; row: 2 | /end | 0 | /a
; row: 2 | /end | 1 | /c
; row: 2 | /end | 2 | /d
define void @f() {
  ret void
}
