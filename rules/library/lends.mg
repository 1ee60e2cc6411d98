# Where the pointers that functions give out lead, in more detail than keeps and follows tell.

Package library!

Decl lends(Function, Slot)
  descr [doc(`A function returns a pointer to memory of the library's own, such as a static buffer, if Slot is "return". Otherwise it puts one in the struct behind that argument.`),
         example(`library.lends(Function, "return")`), open()]
  bound [/function, fn:Union(/number, /string)].
lends(Function, Slot) :- lender(Slot, Names), among(Names, Function).
lends(Function, "return") :- may_return(Function, _).

Decl among(Names, Function) descr [deferred(), mode("+", "-")].
among(Names, Function) :- word(Names, _, Name), provides(Function, Name), modelled(Function, _).

lender("return", "strerror strsignal gai_strerror nl_langinfo setlocale localeconv getenv secure_getenv gmtime localtime asctime ctime").
lender("return", "__errno_location __errno __error __ctype_b_loc __ctype_toupper_loc __ctype_tolower_loc dlopen dlerror").
lender("return", "getlogin ttyname getpwnam getpwuid getgrnam getgrgid gethostbyname getprotobyname getservbyname inet_ntoa").
lender("return", "textdomain bindtextdomain").
lender("return", "_ZNKSt9exception4whatEv _ZNKSt11logic_error4whatEv _ZNKSt13runtime_error4whatEv _ZNKSt9bad_alloc4whatEv").

# The name of the time zone, in a struct tm.
lender(0, "mktime timegm").
lender(1, "gmtime_r localtime_r").

Decl may_return(Function, Index)
  descr [doc("A function keeps an argument only to return a pointer into it, at this call or a later one. It may also return memory of its own, as getcwd does for null."),
         example("library.may_return(Function, Index)"), open()]
  bound [/function, /number].
may_return(Function, Index) :- returner(Names), among(Names, Function), keeps(Function, Index).

returner("getcwd realpath basename dirname __xpg_basename tmpnam strerror_r mmap mremap strtok gettext dgettext dcgettext ngettext").

Decl advances(Function, Index)
  descr [doc("A function follows an argument only to the one pointer behind it. It may use that text, return a place in it, and move the pointer on or replace it with memory of its own, as strsep and getline do."),
         example("library.advances(Function, Index)"), open()]
  bound [/function, /number].
advances(Function, Index) :- among("strsep strtok_r wcstok getline getdelim __getdelim mbsrtowcs wcsrtombs iconv", Function), follows(Function, Index).

Decl only_reads_behind(Function)
  descr [doc("A function that only reads the text which the pointers behind its arguments lead to."),
         example("library.only_reads_behind(Function)"), open()]
  bound [/function].
only_reads_behind(Function) :- among("strftime execv execvp execve freeaddrinfo", Function).
only_reads_behind(Function) :- format(Function, _, /print).

Decl takes_text(Name)
  descr [doc("The name of a function that only reads its one argument, and returns no pointer but to memory of its own. It serves where dlsym finds the function, so that no module declares it."),
         example("library.takes_text(Name)"), open()]
  bound [/string].
takes_text(Name) :- :list:member(Model, ["void(in)", "int(in)", "size(in)"]), listed(Name, Model).
# These have no model, since a line editor runs the hooks that it was given.
takes_text(Name) :- :list:member(Name, ["readline", "add_history", "read_history", "write_history"]).
