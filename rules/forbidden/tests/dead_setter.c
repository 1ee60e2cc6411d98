// In a whole program, nobody calls the setter, so the hook cannot come from outside.
// rule: alloc.whole_program().
// rule: forbidden.root("main").
// rule: forbidden.callee("malloc").

static void idle(void) {}
static void (*hook)(void) = idle;
void set_hook(void (*to)(void)) { hook = to; }

int main(void) {
  hook();  // finding: forbidden-unresolved
}
