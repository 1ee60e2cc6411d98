// flags: --target=x86_64-linux-gnu -O2
// rule: forbidden.callee(Name) :- :list:member(Name, ["printf", "sprintf", "memcpy", "memset", "bcopy", "alloca", "reset"]).

typedef __SIZE_TYPE__ size_t;
int printf(const char *, ...), puts(const char *), sprintf(char *, const char *, ...);
void *memcpy(void *, const void *, size_t), *memmove(void *, const void *, size_t), *alloca(size_t), bcopy(const void *, void *, size_t);
char *strcpy(char *, const char *);
void reset(void) __asm__("board_reset_v2"), use(void *);
struct packet { char bytes[200]; };
#define SAY(text) printf(text "\n")

void output(char *to, const char *from) {
  printf("ready\n");        // finding: forbidden-call: 'printf' must not be called
  sprintf(to, "%s", from);  // finding: forbidden-call: 'sprintf'
  SAY("done");              // finding: forbidden-possible: may be a call of 'printf'
  puts(from);
  reset();                  // finding: forbidden-call: 'reset'
}

void copies(struct packet *to, struct packet *from, size_t size) {
  memcpy(to, from, size);  // finding: forbidden-call: 'llvm.memcpy.p0.p0.i64'
  use(to);
  memcpy(to, from, 4);     // finding: forbidden-call: 'memcpy'
  use(to);
  bcopy(from, to, size);   // finding: forbidden-call: 'bcopy'
  use(alloca(size));       // finding: forbidden-call: 'alloca'
}

void innocent(struct packet *to, struct packet *from, size_t size) {
  struct packet empty = {0};
  char scratch[size];
  use(&empty), use(scratch);
  *to = *from;
  use(to);
  strcpy(to->bytes, "longer than a register");
  use(to);
  memmove(to, from, size);
  use(to);
  for (size_t i = 0; i < size; i++)
    to->bytes[i] = 0;
}
