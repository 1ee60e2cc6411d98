# Gives the call graph the targets that the points-to analysis finds for indirect calls. It is a
# pack of its own so that a goal about calls pays for the analysis only if it asks:
#
#     Use resolve_calls!

Package resolve_calls!

calls.indirect_target(Call, Callee) :- alloc.callee(Call, Callee).
calls.has_other_targets(Call) :- alloc.unknown_call(Call).
