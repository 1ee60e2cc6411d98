# What was inlined where, and how many instructions it left, from debug locations.
#
# A copy is a source function at one call site, within a function of the IR. Line tables are
# enough. Code that lost its location, or that was merged with another copy's, counts for the caller.

Package inlining [private_by_default()]!

Decl title(Subprogram, Name) descr [deferred(), mode("+", "-")].
title(Subprogram, fn:demangle(Symbol)) :- md_string(Subprogram, "linkageName", Symbol).
title(Subprogram, Name) :- md_string(Subprogram, "name", Name), !md_string(Subprogram, "linkageName", _).

# A copy's instructions are those whose frames have numbers in its interval.
numbers(Function, Numbers) :- dbg.frame_number(Function, _, Number) |> do fn:group_by(Function), let Numbers = fn:collect(Number).

Decl copy(Function, Callee, CallSite, Instructions)
  descr [doc("A source function that was inlined into a function at a call site, which is a DILocation, and the instructions that this left, those of further inlining included."),
         example("inlining.copy(Function, Callee, CallSite, Instructions), inlining.site(CallSite, Caller, File, Line)")]
  bound [/function, /string, /metadata, /number].
copy(Function, Name, CallSite, Count) :-
  dbg.frame_numbers(Function, Callee, CallSite, First, Last), md_node(Callee, "DISubprogram"), CallSite != /none, title(Callee, Name),
  numbers(Function, Numbers), sorted.count(Numbers, First, fn:plus(Last, 1), Count).

Decl site(CallSite, Caller, File, Line)
  descr [doc("The source function, file and line of a call that was inlined. The caller may have been inlined too."),
         example("inlining.site(CallSite, Caller, File, Line)")]
  bound [/metadata, /string, /string, /number].
site(CallSite, Name, File, Line) :-
  inlined_at(_, CallSite), di_location(CallSite, Line, _, Scope), dbg.subprogram(Scope, Caller), title(Caller, Name),
  md_ref(Scope, "file", Node), md_string(Node, "filename", File).

Decl total(Callee, Copies, Instructions)
  descr [doc("How often a source function was inlined, and the instructions of all its copies. Code that was inlined through several functions counts for each."),
         example("inlining.total(Callee, Copies, Instructions)")]
  bound [/string, /number, /number].
total(Callee, Copies, Sum) :- copy(_, Callee, _, Count) |> do fn:group_by(Callee), let Copies = fn:count(), let Sum = fn:sum(Count).
