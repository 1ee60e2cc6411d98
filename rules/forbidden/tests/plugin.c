// A whole program's call of what dlsym has found still leaves the modules, however the pointer gets there.
// flags: --target=x86_64-linux-gnu
// rule: alloc.whole_program().
// rule: forbidden.root("run").
// rule: forbidden.callee("system").

void *dlopen(const char *, int), *dlsym(void *, const char *);
struct command { const char *name; void (*action)(void); };
static void idle(void) {}

void run(struct command *command) {
  command->action();  // finding: forbidden-unknown: comes from outside
}

int main(int count, char **words) {
  struct command commands[] = {{"idle", idle}, {words[2], dlsym(dlopen(words[1], 1), words[2])}};
  run(&commands[count > 2]);
}
