# What the string functions do beyond reading and writing, in bytes and in wide characters alike.

Package library!

Decl one_of(Function, Names) descr [deferred(), mode("-", "+")].
one_of(Function, Names) :- :list:member(Name, fn:string:split(Names, " ")), provides(Function, Name), modelled(Function, _).

Decl character(Function, Bytes)
  descr [doc("The size of the characters that a function of the C library works on: that of wchar_t for wcscpy and its kin, and else 1."),
         example("library.character(Function, Bytes), Bytes > 1")]
  bound [/function, /number].
character(Function, 1) :- described(Function), !wide(Function).
character(Function, Bytes) :- wide(Function), module_of(Function, Module), wide_character(Module, Bytes).

wide(Function) :- modelled(Function, _), provides(Function, Name), :string:matches(Name, "^(wc[sp](n?cpy|n?cat|n?len|dup)|wmem|v?swprintf|fgetws)").

wide_character(Module, fn:if(fn:stated_wide_character(Module, Bytes), Bytes, fn:target.os(Module, "windows"), 2, 4)) :- module(Module, _).

stated_wide_character(Module, Bytes) :-
  named_metadata(Module, "llvm.module.flags", _, Flag), md_operand_string(Flag, 1, "wchar_size"), md_operand(Flag, 2, Size), int_value(Size, Bytes).

Decl wide_length(Function, Index, Count)
  descr [doc("A function touches at most so many wide characters from an argument on as the argument Count says."),
         example("library.wide_length(Function, Index, Count)"), open()]
  bound [/function, /number, /number].
wide_length(Function, 0, 2) :- one_of(Function, "wmemcpy wmemmove wmemset wcsncpy").
wide_length(Function, 1, 2) :- one_of(Function, "wmemcpy wmemmove").
wide_length(Function, 0, 1) :- one_of(Function, "swprintf vswprintf fgetws"), !param(_, Function, 4).

Decl string_operation(Function, Operation)
  descr [doc("A function that does what strlen, strcpy, strncpy, strcat, strncat or memset does, with its arguments in the same order: /length, /copy, /copy_up_to, /append, /append_up_to or /fill."),
         example("library.string_operation(Function, /append)"), open(),
         words([Operation], /length, /copy, /copy_up_to, /append, /append_up_to, /fill)]
  bound [/function, /name].
string_operation(Function, /length) :- one_of(Function, "strlen wcslen").
string_operation(Function, /copy) :- one_of(Function, "strcpy stpcpy wcscpy wcpcpy").
string_operation(Function, /copy_up_to) :- one_of(Function, "strncpy stpncpy wcsncpy memcpy memmove mempcpy wmemcpy wmemmove").
string_operation(Function, /append) :- one_of(Function, "strcat wcscat").
string_operation(Function, /append_up_to) :- one_of(Function, "strncat wcsncat").
string_operation(Function, /fill) :- one_of(Function, "memset wmemset").
