# Models of the C library, in the notation of notation.mg. A FILE counts as read and written.

Package library!

# Memory and strings
table(`
memcpy memmove: ptr(out in size) copies(0,1) bytes(0,2) bytes(1,2) whole returns(0)
mempcpy: ptr(out in size) copies(0,1) bytes(0,2) bytes(1,2) whole returns_into(0)
memccpy: ptr(out in int size) copies(0,1) bytes(0,3) bytes(1,3) returns_into(0)
bcopy: void(in out size) copies(1,0) bytes(0,2) bytes(1,2) whole
memset memset_explicit: ptr(out int size) fills(0) bytes(0,2) whole returns(0)
bzero explicit_bzero: void(out size) fills(0) bytes(0,1) whole
memcmp bcmp strncmp strncasecmp: int(in in size) bytes(0,2) bytes(1,2) inspects
memchr memrchr: ptr(in int size) bytes(0,2) returns_into(0) inspects
memmem: ptr(in size in size) bytes(0,1) bytes(2,3) returns_into(0) inspects
strlen wcslen: size(in) inspects
strnlen: size(in size) bytes(0,1) inspects
strcmp strcasecmp strcoll strverscmp wcscmp wcscoll wcscasecmp: int(in in) inspects
strspn strcspn wcsspn wcscspn: size(in in) inspects
strchr strrchr strchrnul index rindex rawmemchr wcschr wcsrchr: ptr(in int) returns_into(0) inspects
strstr strcasestr strpbrk wcsstr wcspbrk: ptr(in in) returns_into(0) inspects
strcpy: ptr(out in) copies_string(0,1) returns(0)
stpcpy: ptr(out in) copies_string(0,1) returns_into(0)
strncpy: ptr(out in size) copies(0,1) pads(0) bytes(0,2) bytes(1,2) returns(0)
stpncpy: ptr(out in size) copies(0,1) pads(0) bytes(0,2) bytes(1,2) returns_into(0)
strcat: ptr(inout in) copies_string(0,1) returns(0)
strncat: ptr(inout in size) copies(0,1) bytes(1,2) returns(0)
strlcpy strxfrm: size(out in size) copies(0,1) bytes(0,2)
strlcat: size(inout in size) copies(0,1) bytes(0,2)
strtok: ptr(inout in) keeps(0) derives(return,0)
strtok_r wcstok: ptr(inout in inout) stores_into(2,0) follows(2) keeps(0) derives(return,0)
strsep: ptr(inout in) follows(0) derives(return,0)
strerror strsignal gai_strerror nl_langinfo: ptr(int)
strerror_r: any(int out size) bytes(1,2) keeps(1)
wcscpy: ptr(out in) copies(0,1) returns(0)
wcpcpy: ptr(out in) copies(0,1) returns_into(0)
wcscat: ptr(inout in) copies(0,1) returns(0)
wmemcpy wmemmove wcsncpy: ptr(out in size) copies(0,1) returns(0)
wcsncat: ptr(inout in size) copies(0,1) returns(0)
wmemset: ptr(out int size) returns(0)
wmemchr: ptr(in int size) returns_into(0) inspects
wmemcmp wcsncmp: int(in in size) inspects
wcsnlen: size(in size) inspects
mbstowcs wcstombs: size(out in size) copies(0,1)
mblen: int(in size) bytes(0,1)
mbtowc: int(out in size) bytes(1,2) derives(0,1)
wctomb: int(out int) derives(0,1)
mbrtowc: size(out in size inout) bytes(1,2) derives(0,1)
wcrtomb: size(out int inout) derives(0,1)
mbrlen: size(in size inout) bytes(0,1)
mbsinit: int(in)
mbsrtowcs wcsrtombs: size(out inout size inout) follows(1)
`).

# The heap
table(`
malloc valloc: ptr(size) allocates(return,malloc) size(0)
pvalloc: ptr(size) allocates(return,malloc)
calloc: ptr(size size) allocates(return,malloc) size(0,1) zeroes
aligned_alloc memalign: ptr(size size) allocates(return,malloc) size(1)
posix_memalign: int(out size size) allocates(0,malloc) size(2)
realloc reallocf: ptr(in size) allocates(return,malloc) size(1) resizes(0)
reallocarray: ptr(in size size) allocates(return,malloc) size(1,2) resizes(0)
strdup wcsdup _strdup _wcsdup: ptr(in) allocates(return,malloc) copies(return,0)
strndup: ptr(in size) allocates(return,malloc) copies(return,0) bytes(0,1)
free: void(ptr) frees(0,malloc)
free_sized: void(ptr size) frees(0,malloc)
free_aligned_sized: void(ptr size size) frees(0,malloc)
malloc_usable_size: size(ptr)
_aligned_malloc: ptr(size size) allocates(return,_aligned_malloc) size(0)
_aligned_free: void(ptr) frees(0,_aligned_malloc)
`).

# Streams
table(`
fopen _wfopen: ptr(in in) allocates(return,fopen)
fdopen: ptr(int in) allocates(return,fopen)
tmpfile: ptr() allocates(return,fopen)
fmemopen: ptr(inout size in) allocates(return,fopen) keeps(0)
open_memstream: ptr(out out) allocates(return,fopen) keeps(0) keeps(1)
freopen: ptr(in in inout) returns_into(2)
fclose: int(inout) frees(0,fopen)
popen _popen: ptr(in in) allocates(return,popen)
pclose _pclose: int(inout) frees(0,popen)
fflush fflush_unlocked fgetc getc getc_unlocked fgetc_unlocked fgetwc getwc ftrylockfile __uflow __underflow: int(inout)
__overflow: int(inout int)
feof ferror fileno feof_unlocked ferror_unlocked fileno_unlocked: int(in)
clearerr clearerr_unlocked rewind flockfile funlockfile setlinebuf: void(inout)
fputc putc putc_unlocked fputc_unlocked ungetc fputwc putwc ungetwc: int(int inout)
getchar getchar_unlocked: int()
putchar putchar_unlocked: int(int)
fgets fgets_unlocked: ptr(out int inout) bytes(0,1) returns_into(0)
fgetws: ptr(out int inout) returns_into(0)
gets: ptr(out) returns_into(0)
fputs fputs_unlocked fputws: int(in inout)
puts remove: int(in)
perror: void(in)
rename: int(in in)
tmpnam: ptr(out) keeps(0)
fread fread_unlocked: size(out size size inout) bytes(0,1,2)
fwrite fwrite_unlocked: size(in size size inout) bytes(0,1,2)
getline: size(inout inout inout) follows(0)
getdelim __getdelim: size(inout inout int inout) follows(0)
fseek fseeko: int(inout num int)
ftell ftello: num(inout)
fgetpos: int(inout out)
fsetpos: int(inout in)
setbuf: void(inout ptr) keeps(1)
setvbuf: int(inout ptr int size) keeps(1)
`).

# Formats
table(`
printf wprintf: int(in ...) prints(0)
fprintf fwprintf: int(inout in ...) prints(1)
dprintf: int(int in ...) prints(1)
sprintf: int(out in ...) prints(1)
snprintf: int(out size in ...) prints(2) bytes(0,1)
swprintf: int(out size in ...) prints(2)
asprintf: int(out in ...) prints(1) allocates(0,malloc)
vprintf vwprintf: int(in list) prints(0)
vfprintf vfwprintf: int(inout in list) prints(1)
vdprintf: int(int in list) prints(1)
vsprintf: int(out in list) prints(1)
vsnprintf: int(out size in list) prints(2) bytes(0,1)
vswprintf: int(out size in list) prints(2)
vasprintf: int(out in list) prints(1) allocates(0,malloc)
scanf wscanf: int(in ...) scans(0)
fscanf fwscanf: int(inout in ...) scans(1)
sscanf swscanf: int(in in ...) scans(1)
vscanf: int(in list) scans(0)
vfscanf: int(inout in list) scans(1)
vsscanf: int(in in list) scans(1)
`).

# What _FORTIFY_SOURCE calls instead, with further arguments
table(`
__memcpy_chk __memmove_chk: ptr(out in size size) copies(0,1) bytes(0,2) bytes(1,2) whole returns(0)
__mempcpy_chk: ptr(out in size size) copies(0,1) bytes(0,2) bytes(1,2) whole returns_into(0)
__memset_chk: ptr(out int size size) fills(0) bytes(0,2) whole returns(0)
__strcpy_chk: ptr(out in size) copies_string(0,1) returns(0)
__stpcpy_chk: ptr(out in size) copies_string(0,1) returns_into(0)
__strcat_chk: ptr(inout in size) copies_string(0,1) returns(0)
__strncpy_chk: ptr(out in size size) copies(0,1) pads(0) bytes(0,2) bytes(1,2) returns(0)
__strncat_chk: ptr(inout in size size) copies(0,1) bytes(1,2) returns(0)
__printf_chk: int(int in ...) prints(1)
__fprintf_chk: int(inout int in ...) prints(2)
__sprintf_chk: int(out int size in ...) prints(3)
__snprintf_chk: int(out size int size in ...) prints(4) bytes(0,1)
__vprintf_chk: int(int in list) prints(1)
__vfprintf_chk: int(inout int in list) prints(2)
__vsprintf_chk: int(out int size in list) prints(3)
__vsnprintf_chk: int(out size int size in list) prints(4) bytes(0,1)
__fgets_chk: ptr(out size int inout) bytes(0,2) returns_into(0)
__fread_chk: size(out size size size inout) bytes(0,2,3)
__read_chk: size(int out size size) bytes(1,2)
__pread_chk __pread64_chk: size(int out size num size) bytes(1,2)
__recv_chk: size(int out size size int) bytes(1,2)
__readlink_chk: size(in out size size) bytes(1,2)
__getcwd_chk: ptr(out size size) bytes(0,1) keeps(0)
__realpath_chk: ptr(in out size) keeps(1) derives(1,0) derives(return,0)
__explicit_bzero_chk: void(out size size) fills(0) bytes(0,1) whole
__asprintf_chk: int(out int in ...) prints(2) allocates(0,malloc)
__vasprintf_chk: int(out int in list) prints(2) allocates(0,malloc)
__dprintf_chk: int(int int in ...) prints(2)
__syslog_chk: void(int int in ...) prints(2)
__vsyslog_chk: void(int int in list) prints(2)
__wcscpy_chk: ptr(out in size) copies(0,1) returns(0)
__wmemcpy_chk __wmemmove_chk __wcsncpy_chk: ptr(out in size size) copies(0,1) returns(0)
`).

# Numbers and characters
table(`
atoi: int(in) derives(return,0)
atol atoll: num(in) derives(return,0)
atof nan nanf nanl: real(in) derives(return,0)
strtol strtoul strtoll strtoull strtoimax strtoumax wcstol wcstoul wcstoll wcstoull: num(in out int) stores_into(1,0) derives(return,0)
strtod strtof strtold wcstod wcstof wcstold: real(in out) stores_into(1,0) derives(return,0)
abs toupper tolower towupper towlower toascii ffs: int(int)
isalnum isalpha isascii isblank iscntrl isdigit isgraph islower isprint ispunct isspace isupper isxdigit: int(int)
iswalnum iswalpha iswblank iswcntrl iswdigit iswgraph iswlower iswprint iswpunct iswspace iswupper iswxdigit wcwidth btowc wctob: int(int)
labs llabs imaxabs htons htonl ntohs ntohl: num(num)
rand arc4random: int()
arc4random_buf: void(out size) bytes(0,1)
rand_r: int(inout)
random: num()
srand srandom: void(int)
sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh erf erfc tgamma lgamma: real(real)
sinf cosf tanf asinf acosf atanf sinhf coshf tanhf asinhf acoshf atanhf erff erfcf tgammaf lgammaf: real(real)
exp exp2 expm1 log log2 log10 log1p logb sqrt cbrt fabs ceil floor trunc round rint nearbyint: real(real)
expf exp2f expm1f logf log2f log10f log1pf logbf sqrtf cbrtf fabsf ceilf floorf truncf roundf rintf nearbyintf: real(real)
sinl cosl tanl asinl acosl atanl expl logl log2l log10l sqrtl fabsl ceill floorl truncl roundl: real(real)
pow atan2 fmod hypot fmin fmax fdim copysign remainder nextafter: real(real real)
powf atan2f fmodf hypotf fminf fmaxf fdimf copysignf remainderf nextafterf: real(real real)
powl atan2l fmodl hypotl: real(real real)
fma fmaf: real(real real real)
lround llround lrint llrint lroundf llroundf lrintf llrintf: num(real)
ldexp ldexpf ldexpl scalbn scalbnf: real(real int)
frexp frexpf frexpl modf modff modfl lgamma_r lgammaf_r: real(real out)
remquo remquof remquol: real(real real out)
sincos sincosf: void(real out out)
`).

# Time, sorting and the process
table(`
time: num(out)
clock __ctype_get_mb_cur_max: num()
tzset: void()
difftime: real(num num)
mktime timegm: num(inout)
gmtime localtime asctime ctime getenv secure_getenv: ptr(in)
gmtime_r localtime_r asctime_r ctime_r: ptr(in out) returns_into(1)
strftime: size(out size in in) bytes(0,1) follows(3) derives(0,2)
strptime: ptr(in in inout) returns_into(0)
setlocale: ptr(int in)
localeconv __errno_location __errno __error __ctype_b_loc __ctype_toupper_loc __ctype_tolower_loc: ptr()
qsort: void(inout size size code2) bytes(0,1,2) copies(0,0) passes(3,0,0) passes(3,1,0)
bsearch: ptr(in in size size code2) bytes(1,2,3) returns_into(1) passes(4,0,0) passes(4,1,1)
system: int(in)
atexit at_quick_exit: int(code0) keeps(0)
signal: ptr(int code1) keeps(1)
raise: int(int)
exit _exit _Exit quick_exit: void(int) never_returns
abort __stack_chk_fail: void() never_returns
__assert_fail: void(in in int in) never_returns
__assert_func: void(in int in in) never_returns
__assert_rtn: void(in in int in) never_returns
setjmp: int(out)
sigsetjmp: int(out int)
longjmp _longjmp siglongjmp: void(in int) never_returns
`).

# Threads
table(`
thrd_create: int(out code1 ptr) keeps(1) keeps(2) passes(1,0,2)
call_once: void(inout code0)
mtx_init: int(out int)
mtx_lock mtx_trylock mtx_unlock cnd_signal cnd_broadcast: int(inout)
cnd_init: int(out)
cnd_wait: int(inout inout)
mtx_destroy cnd_destroy: void(inout)
`).
