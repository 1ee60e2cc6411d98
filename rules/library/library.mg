# The functions of the C library, by the names that the source uses for them.
#
# A call of sscanf may be one of __isoc99_sscanf in the IR, and memcpy may be __memcpy_chk,
# memcpy.inline or llvm.memcpy.p0.p0.i64. A rule that asks library.provides for "memcpy" gets them all.
#
# The pack also has a model of what each function reads, writes, copies, keeps, returns, allocates, frees
# and calls, and it reads attributes such as allockind and returned. Models do not cover the library's own
# state, such as errno. To see one: irdl query 'library.listed("fread", Model)' a.ll

Package library [private_by_default()]!

Decl stands_for(Symbol, Name)
  descr [doc("A symbol that a header puts in the place of a function or macro, where no pattern of this pack tells so."),
         example("library.stands_for(Symbol, Name)"), open()]
  bound [/string, /string].

Decl source_name(Function, Name)
  descr [doc("A name that the source may have for a function: its symbol, and that without what a header, the ABI or the optimiser added. It is not demangled."),
         example("library.source_name(Function, Name), !global(Function, _, Name)")]
  bound [/function, /string].
source_name(Function, Name) :- undecorated(Function, Name).
source_name(Function, Name) :- redirected(Function, Name).
source_name(Function, Name) :- intrinsic_for(Function, Name).

Decl provides(Function, Name)
  descr [doc("A function of a library that was not loaded, by its source name: a declaration, an intrinsic or a header's inline copy. A program's own function of that name has no row."),
         example(`library.provides(Function, "memcpy"), call(Call, Function)`)]
  bound [/function, /string].
provides(Function, Name) :- external(Function), source_name(Function, Name).

Decl intrinsic(Function)
  descr [doc("One of LLVM's intrinsics."),
         example("library.intrinsic(Function), !library.described(Function)")]
  bound [/function].
intrinsic(Function) :- declaration(Function, Symbol), :string:starts_with(Symbol, "llvm.").

external(Function) :- declaration(Function, _).
external(Function) :- global(Function, "function", _), property(Function, "linkage", "available_externally").
external(Function) :- global(Function, "function", Symbol), :string:ends_with(Symbol, ".inline").
