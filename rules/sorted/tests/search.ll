; query: :range(1, 6, Limit), sorted.last_before([2, 4], Limit, Item)
; row: 3 | 2
; row: 4 | 2
; row: 5 | 4
; query: :range(1, 5, Limit), sorted.last_up_to([2, 4], Limit, Item)
; row: 2 | 2
; row: 3 | 2
; row: 4 | 4
; query: :range(2, 6, Limit), sorted.first_from([2, 4], Limit, Item)
; row: 2 | 2
; row: 3 | 4
; row: 4 | 4
; query: sorted.between(["a", "b", "c", "d"], "b", "d", Item)
; row: b
; row: c
; query: sorted.count([2, 4, 4, 6], 3, 6, Count)
; row: 2
; query: sorted.adjacent([2, 4, 6], Item, Next)
; row: 2 | 4
; row: 4 | 6
source_filename = "lists"
