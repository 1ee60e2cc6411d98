// flags: --target=x86_64-linux-gnu -O2
// rule: forbidden.root("on_tick").
// rule: forbidden.callee("take_lock").
// rule: forbidden.callee("sleep_ms").
// rule: forbidden.trusted("crash").
// rule: finding.ignore("forbidden-unresolved", Function) :- function(Function, _).

void sleep_ms(int);
volatile int lock;

static void take_lock(void) { while (lock) sleep_ms(1); }
static void crash(void) { take_lock(); sleep_ms(2); }
static void update(void) { take_lock(); }  // finding: forbidden-call: 'on_tick' reaches 'take_lock'

static void on_tick(int late) {
  update();
  sleep_ms(3);  // finding: forbidden-call: 'on_tick' reaches 'sleep_ms'
  if (late)
    crash();
}

void dispatch(int late) {
  take_lock();
  on_tick(late);
  sleep_ms(4);
}
