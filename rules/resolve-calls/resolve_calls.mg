# Gives calls.target, and the graph that stands on it, the targets that points-to analysis finds for
# indirect calls. It is a pack of its own so that a goal about them pays for the analysis only if it asks:
#
#     Use resolve_calls!

Package resolve_calls!

calls.indirect_target(Call, Callee) :- calls.found_target(Call, Callee).
calls.has_other_targets(Call) :- calls.unknown_pointer(Call).
