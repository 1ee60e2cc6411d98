// A descriptor is an object, and so is state without an address. Interrupts may be switched off twice, and no more.
// rule: protocol.event_if(/file, Call, Call, /open, /nonnegative) :- call(Call, "@open").
// rule: protocol.event(/file, Call, File, /close) :- call(Call, "@close"), call_arg(Call, 0, File).
// rule: protocol.step(/file, /start, /open, /open). protocol.step(/file, /start, /close, /closed). protocol.step(/file, /open, /close, /closed).
// rule: protocol.must_leave(/file, /open). protocol.report(/file, "file").
// rule: protocol.event(/irq, Call, /cpu, /off) :- call(Call, "@irq_off").
// rule: protocol.event(/irq, Call, /cpu, /on) :- call(Call, "@irq_on").
// rule: protocol.event(/irq, Call, /cpu, /sleep) :- call(Call, "@delay").
// rule: protocol.step(/irq, /start, /off, /once). protocol.step(/irq, /once, /off, /twice). protocol.step(/irq, /start, /sleep, /start).
// rule: protocol.step(/irq, /twice, /on, /once). protocol.step(/irq, /once, /on, /start). protocol.report(/irq, "irq").
int open(const char *, int, ...), close(int), busy(void);
void irq_off(void), irq_on(void), delay(void);

int forgets(void) {
  int file = open("a", 0);  // finding: file: left in the state 'open'
  if (file < 0) return -1;
  if (busy()) return -2;
  return close(file);
}

int hands_on(void) { return open("a", 0); }

void closes(void) {
  int file = hands_on();
  if (file == -1) return;
  close(file);
  close(file);  // finding: file: 'close' is not allowed in the state 'closed'
}

static void wait(void) { delay(); }
static void nested(void) { irq_off(); irq_on(); }

void sleeps(void) {
  wait();
  irq_off();
  nested();
  irq_on();
  irq_off();
  wait();  // finding: irq: 'sleep' is not allowed in the state 'once'
}
