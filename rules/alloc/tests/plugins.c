// flags: --target=x86_64-linux-gnu
// rule: alloc.whole_program().
// rule: alloc.plugins().
// rule: lets_go(Function) :- alloc.escaped(Object), alloc.allocation(Object, "stack"), cfg.function_of(Object, Function).
// query: lets_go(Function)

void *dlopen(const char *, int), *dlsym(void *, const char *);

int main(int count, char **words) {
  int data;  // row: @main
  ((void (*)(int *))dlsym(dlopen(words[1], 1), words[2]))(&data);
}
