; against: old/assembly.ll
; rule: removed(Message) :- finding("abi-removed", _, Message).
; query: removed(Message)
; row: 'gone' is no longer defined
; row: 'other_name' is no longer defined
; row: 'concealed_later' is no longer defined
module asm ".global stays"
module asm "stays: ret"
module asm ".globl concealed_later; .hidden concealed_later; concealed_later: ret"
