// In a whole program, what the library hands back is known, unless it may be code.
// flags: --target=x86_64-linux-gnu
// rule: alloc.whole_program().
// rule: unknown(Function) :- alloc.unknown(Inst, _), cfg.function_of(Inst, Function).
// query: unknown(Function)

typedef __SIZE_TYPE__ size_t;
char *strsep(char **, const char *), *getenv(const char *), *getcwd(char *, size_t);
void *mmap(void *, size_t, int, int, int, long);

static char split(char *text) { return *strsep(&text, ",") + *text; }
static char folder(char *buffer) { return *getcwd(buffer, 64); }
static char compile(void) { return *(char *)mmap(0, 4096, 7, 34, -1, 0); }  // row: @compile

int main(int count, char **arguments) {
  char buffer[64];
  return split(arguments[1]) + split(getenv("PATH")) + folder(buffer) + compile();
}

// query: alloc.escaped(Object), alloc.allocation(Object, "stack")
