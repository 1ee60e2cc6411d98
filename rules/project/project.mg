# Which code is the project's own, and which came with the compiler or a package.
#
# Checks use it to put a finding where it can be mended. It goes by the paths in debug info.

Package project [private_by_default()]!

Decl foreign_path(Regex)
  descr [doc("Matches the path of a file that is not the project's. It holds system headers, Rust's library and Cargo's downloads."),
         example("project.foreign_path(Regex)"), open()]
  bound [/string].
foreign_path("^/usr/(local/)?include/|/lib(64)?/(gcc|clang)/|/include/c[+][+]/|[.]sdk/").
foreign_path("^/rustc/|^/rust/deps/|/lib/rustlib/|[/\\\\][.]cargo[/\\\\](registry|git)[/\\\\]").

Decl runtime(Entity)
  descr [doc("A function of Rust's standard library or its DISubprogram, and the main that rustc writes. With LTO they have bodies, which nobody who builds the project can change."),
         example("project.runtime(Function), function(Function, _)")]
  bound [/entity].
runtime(Subprogram) :- runtime_file(File), md_ref(Subprogram, "file", File), md_node(Subprogram, "DISubprogram").
runtime(Function) :- runtime(Subprogram), attachment(Function, "dbg", Subprogram).
runtime(Main) :- runtime_file(File), module_of(File, Module), function(Main, "main"), module_of(Main, Module), !attachment(Main, "dbg", _).

# The allocator's shim and the crates that print a backtrace come without debug info.
runtime(Function) :-
  undescribed(Function, Symbol), :string:matches(Symbol, "Cs\\w*_(7___rustc|9addr2line|5gimli|6object|11miniz_oxide|6adler2|14rustc_demangle)").
runtime(Function) :- undescribed(Function, Symbol), :string:matches(Symbol, "^_R[A-Za-z0-9_]*?Cs[A-Za-z0-9]*_(4core|5alloc|3std)"), describes_own_code().

undescribed(Function, Symbol) :- function(Function, Symbol), :string:starts_with(Symbol, "_R"), !attachment(Function, "dbg", _).

describes_own_code() :- attachment(_, "dbg", Subprogram), md_ref(Subprogram, "file", File), !foreign_file(File).

runtime_file(File) :- path(File, Path), :string:matches(Path, "^/rustc/|^/rust/deps/|/lib/rustlib/").

path(File, Name) :- md_node(File, "DIFile"), md_string(File, "filename", Name).
path(File, fn:string:concat(Directory, "/", Name)) :-
  md_string(File, "directory", Directory), md_string(File, "filename", Name), Directory != "", !:string:starts_with(Name, "/").

foreign_file(File) :- path(File, Path), foreign_path(Regex), :string:captures(Path, Regex, _).

Decl foreign(Entity)
  descr [doc("A function, or a node of debug info such as a type, whose source file is not the project's."),
         example("function(Function, _), !project.foreign(Function)"), deferred(), mode("+")]
  bound [/entity].
foreign(Node) :- md_ref(Node, "file", File), foreign_file(File).
foreign(Function) :- attachment(Function, "dbg", Node), md_ref(Node, "file", File), foreign_file(File).
