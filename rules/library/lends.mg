# The functions that give out pointers to the library's own memory.

Package library!

Decl lends(Function, Slot)
  descr [doc(`A function returns a pointer to memory of the library's own, such as a static buffer, if Slot is "return". Otherwise it puts one in the struct behind that argument.`),
         example(`library.lends(Function, "return")`), open()]
  bound [/function, fn:Union(/number, /string)].
lends(Function, Slot) :- lender(Slot, Names), word(Names, _, Name), provides(Function, Name), modelled(Function, _).

lender("return", "strerror strsignal gai_strerror nl_langinfo setlocale localeconv getenv secure_getenv gmtime localtime asctime ctime").
lender("return", "__errno_location __errno __error __ctype_b_loc __ctype_toupper_loc __ctype_tolower_loc dlopen dlerror").
lender("return", "getlogin ttyname getpwnam getpwuid getgrnam getgrgid gethostbyname getprotobyname getservbyname inet_ntoa").

# The name of the time zone, in a struct tm.
lender(0, "mktime timegm").
lender(1, "gmtime_r localtime_r").
