; rule: span(/f, /x, 0, 10). span(/f, /x, 2, 4). span(/f, /x, 4, 10). span(/f, /x, 6, 7). span(/f, /y, 3, 5).
; rule: Decl nearest(Group, Subject, Position, Start) descr [instance("nesting.innermost", {/interval: "span"})].
; rule: Decl within(Group, Subject, Inner, Outer) descr [instance("nesting.enclosing", "nearest")].
; rule: Decl changes(Group, Subject, Positions) descr [instance("nesting.cuts", "nearest")].
; query: :list:member(Position, [1, 3, 4, 6, 7, 10]), nearest(/f, /x, Position, Start)
; row: 1 | 0
; row: 3 | 2
; row: 4 | 4
; row: 6 | 6
; row: 7 | 4
; query: within(/f, Subject, Inner, Outer)
; row: /x | 2 | 0
; row: /x | 4 | 0
; row: /x | 6 | 4
; query: changes(/f, Subject, Positions)
; row: /x | [0, 2, 4, 6, 7, 10]
; row: /y | [3, 5]
source_filename = "intervals"
