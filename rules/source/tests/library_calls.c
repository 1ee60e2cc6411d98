// flags: -O1 -fno-builtin --target=x86_64-linux-gnu
// rule: field(Function, Mode, Path) :- source.field(Inst, Mode, Path), cfg.function_of(Inst, Function).
// query: field(Function, Mode, Path)
// row: @plain     | write | conn.name[]
// row: @fortified | write | conn.name[]
// row: @cleared   | write | conn.fd
// row: @cleared   | write | conn.name
// row: @named     | write | conn.name[]
// row: @printed   | write | conn.name[]
// row: @measured  | read  | conn.name[]
// row: @chained   | write | conn.fd
// row: @chained   | write | conn.name[]
// row: @chained   | read  | conn.name[]
// row: @logged    | read  | conn.log
// row: @logged    | write | conn.log
// row: @received  | write | conn.fd
// row: @restored  | write | point.x
// row: @restored  | write | point.y
// row: @scanned   | write | point.x
// row: @scanned   | write | point.y
typedef unsigned long size_t;
typedef struct { int flags; char *buffer; } FILE;
struct conn { int fd; char name[16]; FILE log; };

void *__memcpy_chk(void *, const void *, size_t, size_t), *__memset_chk(void *, int, size_t, size_t);
char *strcpy(char *, const char *);
size_t strlen(const char *);
int __sprintf_chk(char *, int, size_t, const char *, ...), fputc(int, FILE *);

void plain(struct conn *c, const char *s, size_t n) { __builtin_memcpy(c->name, s, n); }
void fortified(struct conn *c, const char *s, size_t n) { __memcpy_chk(c->name, s, n, 16); }
void cleared(struct conn *c) { __memset_chk(c, 0, 20, sizeof *c); }
void named(struct conn *c, const char *s) { strcpy(c->name, s); }
void printed(struct conn *c, int n) { __sprintf_chk(c->name, 1, 16, "%d", n); }
size_t measured(struct conn *c) { return strlen(c->name); }
void chained(struct conn *c, const char *s) { c->fd = *strcpy(c->name, s); }
void logged(struct conn *c) { fputc('x', &c->log); }
void direct(FILE *file) { fputc('x', file); }

struct point { int x, y; };
long read(int, void *, size_t);
int sscanf(const char *, const char *, ...);

void received(struct conn *c) { read(0, &c->fd, sizeof c->fd); }
void restored(struct point *p) { read(0, p, sizeof *p); }
void scanned(struct point *p, const char *s) { sscanf(s, "%d %d", &p->x, &p->y); }
