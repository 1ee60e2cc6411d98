# DWARF 6 gives a language as a name and a version. Before it, each version had a code of its own.

Package dxil!

Decl language(Unit, Language)
  descr [doc("The language: field of a compile unit that has a sourceLanguageName: the oldest code for its version or a later one, or 0 if there is none."),
         example("dxil.language(Unit, Language)")]
  bound [/metadata, fn:Union(/string, /number)].
language(Unit, Language) :- coded(Unit, Language).
language(Unit, 0) :- md_keyword(Unit, "sourceLanguageName", _), !coded(Unit, _).
language(Unit, 0) :- md_number(Unit, "sourceLanguageName", _), !coded(Unit, _).

Decl language_name(Unit, Name)
  descr [doc(`The sourceLanguageName of a compile unit, without its "DW_LNAME_".`),
         example("dxil.language_name(Unit, Name)")]
  bound [/metadata, /string].
language_name(Unit, Name) :- md_keyword(Unit, "sourceLanguageName", Word), :string:captures(Word, "^DW_LNAME_(.*)", [Name]).

coded(Unit, fn:string:concat("DW_LANG_", Code)) :- language_name(Unit, Name), unversioned(Name, Code).
coded(Unit, fn:string:concat("DW_LANG_", Code)) :- language_name(Unit, Name), least_bound(Unit, Bound), version(Name, Bound, Code).

least_bound(Unit, Least) :-
  language_name(Unit, Name), dbg.number_field(Unit, "sourceLanguageVersion", Version), version(Name, Bound, _), Bound >= Version
  |> do fn:group_by(Unit), let Least = fn:min(Bound).

version(Name, Bound, fn:string:concat(Name, Suffix)) :- :list:member([Name, Bound, Suffix], [
  ["Ada", 1983, "83"], ["Ada", 1995, "95"], ["Ada", 2005, "2005"], ["Ada", 2012, "2012"],
  ["C", 0, ""], ["C", 198912, "89"], ["C", 199901, "99"], ["C", 201112, "11"], ["C", 201710, "17"],
  ["C_plus_plus", 199711, ""], ["C_plus_plus", 200310, "_03"], ["C_plus_plus", 201103, "_11"],
  ["C_plus_plus", 201402, "_14"], ["C_plus_plus", 201703, "_17"], ["C_plus_plus", 202002, "_20"],
  ["Cobol", 1974, "74"], ["Cobol", 1985, "85"],
  ["Fortran", 1977, "77"], ["Fortran", 1990, "90"], ["Fortran", 1995, "95"], ["Fortran", 2003, "03"],
  ["Fortran", 2008, "08"], ["Fortran", 2018, "18"]]).

unversioned("OpenCL_C", "OpenCL").
unversioned("Pascal", "Pascal83").
unversioned(Name, Name) :- :list:member(Name, [
  "Assembly", "BLISS", "C_sharp", "Crystal", "D", "Dylan", "GLSL", "GLSL_ES", "Go", "HLSL", "Haskell", "Hylo", "Java",
  "Julia", "Kotlin", "Metal", "Modula2", "Modula3", "Mojo", "Move", "OCaml", "ObjC", "ObjC_plus_plus", "OpenCL_CPP",
  "PLI", "Python", "RenderScript", "Ruby", "Rust", "SYCL", "Swift", "UPC", "Zig"]).
