# Which code is the project's own, and which came with the compiler or a package.
#
# Checks use it to put a finding where it can be mended. It goes by the paths in debug info.

Package project!

Decl foreign_path(Regex)
  descr [doc("Matches the path of a file that is not the project's. It holds system headers, Rust's library and Cargo's downloads."),
         example("project.foreign_path(Regex)"), open()]
  bound [/string].
foreign_path("^/usr/(local/)?include/|/lib(64)?/(gcc|clang)/|/include/c[+][+]/|[.]sdk/").
foreign_path("^/rustc/|^/rust/deps/|/lib/rustlib/|[/\\\\][.]cargo[/\\\\](registry|git)[/\\\\]").

Decl path(File, Path) descr [private()] bound [/metadata, /string].
path(File, Name) :- md_node(File, "DIFile"), md_string(File, "filename", Name).
path(File, fn:string:concat(Directory, "/", Name)) :-
  md_string(File, "directory", Directory), md_string(File, "filename", Name), Directory != "", !:string:starts_with(Name, "/").

Decl foreign_file(File) descr [private()] bound [/metadata].
foreign_file(File) :- path(File, Path), foreign_path(Regex), :string:captures(Path, Regex, _).

Decl foreign(Entity)
  descr [doc("A function, or a node of debug info such as a type, whose source file is not the project's."),
         example("function(Function, _), !project.foreign(Function)"), deferred(), mode("+")]
  bound [/entity].
foreign(Node) :- md_ref(Node, "file", File), foreign_file(File).
foreign(Function) :- attachment(Function, "dbg", Node), md_ref(Node, "file", File), foreign_file(File).
