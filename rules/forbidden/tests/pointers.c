// flags: --target=x86_64-linux-gnu
// rule: forbidden.root("*_task").
// rule: forbidden.callee("reboot").
// rule: finding.ignore(Rule, Function) :- function(Function, _), :list:member(Rule, ["forbidden-unresolved", "forbidden-unknown"]).

void reboot(void), qsort(void *, unsigned long, unsigned long, int (*)(const void *, const void *)), free(void *);
struct driver { int flags; void (*on_error)(float); };
void install(struct driver *);

static int by_key(const void *a, const void *b) { reboot(); return 0; }  // finding: forbidden-possible: 'sort_task' may reach 'reboot'
void sort_task(void *rows) { qsort(rows, 2, 8, by_key); }

static void fail(float level) { reboot(); }  // finding: forbidden-possible: 'driver_task' may reach
void driver_task(void) {
  struct driver driver = {0, fail};
  install(&driver);
}

// The pointer comes from outside, and only one function fits the call.
void on_long(long code) { reboot(); }  // finding: forbidden-possible: 'hook_task' may reach
void on_double(double code) { reboot(); }
void *hooks[] = {on_long, on_double};
void hook_task(void (*hook)(long)) { hook(1); }

// The type is wrong, but the call works.
static int drop(void *item) { reboot(); return 0; }  // finding: forbidden-possible: 'cast_task' may reach
void cast_task(void) {
  void (*visit)(void *, void *) = (void (*)(void *, void *))drop;
  visit(0, 0);
}

void direct_task(void) {
  void (*finish)(void) = reboot;
  finish();  // finding: forbidden-possible: 'direct_task' may reach 'reboot'
}

// This pointer is known never to hold the function that reboots, and free calls nothing.
static void calm(char key) {}
static void upset(char key) { reboot(); }
static void (*on_key)(char) = calm;
void (*on_panic)(char) = upset;
void key_task(void) {
  on_key('a');
  free(&on_panic);
}
