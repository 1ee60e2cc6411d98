// flags: --target=x86_64-linux-gnu
// rule: forbidden.root("isr").
// rule: forbidden.callee("malloc").
// rule: forbidden.trusted("acknowledge").

char *strdup(const char *), *getenv(const char *), *saved;
void log_event(void), acknowledge(void);
static void idle(void) {}
static void (*volatile hook)(void) = idle;
extern void (*board_hook)(void);

void isr(void) {
  // finding: forbidden-unresolved: 'strdup'
  saved = strdup(saved);  // finding: forbidden-possible: may reach 'malloc'
  saved = getenv("A");    // finding: forbidden-unresolved: 'getenv'
  log_event();            // finding: forbidden-unknown: 'log_event', whose body was not given
  acknowledge();
  hook();                 // finding: forbidden-unresolved: an indirect call
  board_hook();           // finding: forbidden-unknown: comes from outside
}
