typedef unsigned long count_t;
struct stats { int packets; const volatile count_t bytes; };
enum state { CLOSED, OPEN = 4 };
struct conn {
  char open;
  struct stats stats;
  struct conn *peer;
  short grid[3][5];
  union { float ratio; char *text; };
  enum state state;
  int (*callback)(const char *, ...);
  _Bool last;
};
struct flags { unsigned ready : 1, level : 3; char tag; long long wide : 40; short rest : 9; double weight; char end; };
struct reserved { char a; int : 0; char b; double c; char d; };
struct __attribute__((packed)) wire { char kind; int length; short sum; };
#pragma pack(push, 2)
struct halved { char a; long b; char c; int d; char e; };
#pragma pack(pop)
struct aligned { char a; _Alignas(32) char b; int c; };
struct message { char kind; long id; short length; int body[]; };
struct old_message { char kind; long id; short length; char body[1]; };
struct numbers { char a; long double b; char c; _Complex float d; char e; __int128_t f; char g; };
struct vectors { char a; float __attribute__((vector_size(16))) b; char c; };
#ifdef ATOMIC /* pahole 1.24 drops such members */
struct shared { char a; _Atomic(struct { int x, y; }) b; char c; } l;
#endif
union either { char bytes[9]; long word; };
struct outer { char a; struct stats inner[2]; char b; union either c; struct wire d; };

struct conn a; struct flags b; struct reserved c; struct wire d; struct halved e; struct aligned f;
struct message g; struct old_message h; struct numbers i; struct vectors j; struct outer k;
