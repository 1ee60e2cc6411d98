// rule: protocol.event(/lock, Call, Mutex, /acquire) :- call(Call, "@lock"), call_arg(Call, 0, Mutex).
// rule: protocol.event_if(/lock, Call, Mutex, /acquire, /zero) :- call(Call, "@try_lock"), call_arg(Call, 0, Mutex).
// rule: protocol.event(/lock, Call, Mutex, /release) :- call(Call, "@unlock"), call_arg(Call, 0, Mutex).
// rule: protocol.step(/lock, /start, /acquire, /held). protocol.step(/lock, /held, /release, /start).
// rule: protocol.must_leave(/lock, /held). protocol.report(/lock, "lock").
struct device { int mode; };
void lock(int *), unlock(int *), fail(void) __attribute__((noreturn));
int busy(void), big;

void both(int a, int b) {
  if (a && b) lock(&big);
  busy();
  if (a && b) unlock(&big);
}

void any_of_three(void) {
  int a = busy(), b = busy(), c = busy();
  if (a || b || c) lock(&big);
  busy();
  if (c || a || b) unlock(&big);
}

void one_too_few(int a, int b, int c) {
  if (a || b || c) lock(&big);  // finding: lock: left
  if (a || b) unlock(&big);
}

void changed_in_between(struct device *d) {
  if (d->mode == 2 || d->mode == 5) lock(&big);  // finding: lock: left
  d->mode = busy();
  if (d->mode == 2 || d->mode == 5) unlock(&big);  // finding: lock: 'release'
}

void cases(int kind) {
  switch (kind) {
    case 1: case 3: lock(&big);
  }
  if (kind == 1 || kind == 3) unlock(&big);
}

void floats(double load) {
  if (load > 0.5) lock(&big);
  if (load > 0.5) unlock(&big);
}
