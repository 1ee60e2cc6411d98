// flags: --target=x86_64-linux-gnu
// rule: forbidden.root("*_isr").
// rule: forbidden.callee("malloc").
// rule: forbidden.callee("operator new").
// rule: forbidden.callee("os::lock").
// rule: forbidden.trusted("panic").

extern "C" void *malloc(unsigned long);
namespace os { void lock(int), lock_free(int); }

void grow() {
  malloc(1);  // finding: forbidden-call: 'timer_isr' reaches 'malloc', which it must not call
}

void push() {
  grow();  // related: 'push()' calls 'grow()'
}

void long_way() { push(); }
void panic() { malloc(2); }
void elsewhere() { malloc(3); }

extern "C" void timer_isr() {
  long_way();
  push();  // related: 'timer_isr' calls 'push()'
  panic();
}

extern "C" void uart_isr(void (*callback)()) {
  new int;           // finding: forbidden-call: 'uart_isr' reaches 'operator new(unsigned long)'
  os::lock(1);       // finding: forbidden-call: os::lock(int)
  // related: accept it with -D forbidden.trusted
  os::lock_free(1);  // finding: forbidden-unknown: whose body was not given
  // related: state its targets
  callback();        // finding: forbidden-unknown: a pointer that comes from outside
}
