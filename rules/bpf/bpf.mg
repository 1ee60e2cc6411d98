# For BPF: no recursion, no unbounded stack, and 512 bytes of it for a whole chain of calls.
#
# The kernel's verifier refuses such a program when it is loaded; this says so at the source line.
# The work is all the stack pack's, which is only given its budget here.

Package bpf!
Use stack!

Decl applies(Module) descr [doc("The modules that this pack is for."), example("bpf.applies(Module)")] bound [/module].
applies(Module) :- target.family(Module, "bpf").

stack.chain_budget(512).
finding.severity("stack-recursion", "error").
finding.severity("stack-dynamic", "error").

# Helpers, which are called through pointers, and kernel functions use the kernel's stack.
stack.unknown_frame(0).
finding.ignore("stack-assumed", Function) :- function(Function, _).
