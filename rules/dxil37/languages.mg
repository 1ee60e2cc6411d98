# LLVM 3.7 knows the languages of DWARF 5's draft. A later one becomes the nearest of those, or else C.

Package dxil37!

Decl language(Node, Field, Language)
  descr [doc("The language of a compile unit, or the runtimeLang of a type, as LLVM 3.7 can name it."),
         example("dxil37.language(Unit, _, Language)")]
  bound [/metadata, /string, /string].
language(Node, Field, fn:string:concat("DW_LANG_", fn:if(fn:nearest(Name, Old), Old, "C"))) :- written(Node, Field, Name).

# The language of a node without its prefix: a code's name, or else DWARF 6's name for it.
written(Node, Field, fn:string:substring(Word, 8, fn:string:len(Word))) :- coded(Node, Field, Word), :string:starts_with(Word, "DW_LANG_").
written(Unit, "language", fn:if(fn:latest(Name, Code), Code, Name)) :- dxil.language(Unit, 0), dxil.language_name(Unit, Name).
written(Unit, "language", "") :- dxil.language(Unit, 0), !dxil.language_name(Unit, _).
written(Node, Field, fn:if(fn:old(Code, Name), Name, "")) :- language_field(Field), md_number(Node, Field, Code), Code != 0.

latest("C", "C23").
latest("C_plus_plus", "C_plus_plus_23").

language_field(Field) :- :list:member(Field, ["language", "runtimeLang"]).

coded(Node, Field, Word) :- language_field(Field), md_keyword(Node, Field, Word).
coded(Unit, "language", Word) :- dxil.language(Unit, Word), Word != 0.

old(32769, "Mips_Assembler").
old(fn:plus(Index, 1), Name) :- :list:at([
  "C89", "C", "Ada83", "C_plus_plus", "Cobol74", "Cobol85", "Fortran77", "Fortran90", "Pascal83", "Modula2", "Java",
  "C99", "Ada95", "Fortran95", "PLI", "ObjC", "ObjC_plus_plus", "UPC", "D", "Python", "OpenCL", "Go", "Modula3",
  "Haskell", "C_plus_plus_03", "C_plus_plus_11", "OCaml", "Rust", "C11", "Swift", "Julia", "Dylan", "C_plus_plus_14",
  "Fortran03", "Fortran08"], Index, Name).

nearest(Name, Name) :- old(_, Name).
nearest(Name, Old) :- :list:member(Row, [
  ["C11", "C17", "C23"],
  ["C99", "GLSL", "GLSL_ES", "GOOGLE_RenderScript", "RenderScript"],
  ["C_plus_plus", "HLSL"],
  ["C_plus_plus_14", "C_plus_plus_17", "C_plus_plus_20", "C_plus_plus_23", "CPP_for_OpenCL", "HIP", "Metal", "OpenCL_CPP", "SYCL"],
  ["Ada95", "Ada", "Ada2005", "Ada2012"], ["Cobol85", "Cobol"], ["Fortran08", "Fortran", "Fortran18", "Fortran23"],
  ["Java", "C_sharp", "Kotlin"], ["Mips_Assembler", "Assembly"], ["Pascal83", "BORLAND_Delphi"], ["Python", "Mojo"]]),
  :list:at(Row, 0, Old), :list:member(Name, Row).
