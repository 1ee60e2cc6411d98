// rule: protocol.event(/lock, Call, Mutex, /acquire) :- call(Call, "@lock"), call_arg(Call, 0, Mutex).
// rule: protocol.event_if(/lock, Call, Mutex, /acquire, /zero) :- call(Call, "@try_lock"), call_arg(Call, 0, Mutex).
// rule: protocol.event(/lock, Call, Mutex, /release) :- call(Call, "@unlock"), call_arg(Call, 0, Mutex).
// rule: protocol.step(/lock, /start, /acquire, /held). protocol.step(/lock, /held, /release, /start).
// rule: protocol.must_leave(/lock, /held). protocol.report(/lock, "lock").
struct mutex { int word; };
struct device { int ready; struct mutex first, second; struct mutex *shared; };
void lock(struct mutex *), unlock(struct mutex *), work(struct device *);
int try_lock(struct mutex *), busy(void);
struct mutex big, table[8];

void twice(void) {
  lock(&big);
  lock(&big);  // finding: lock: 'acquire' is not allowed in the state 'held'
  unlock(&big);
}

void never_taken(struct device *d) {
  unlock(&d->first);  // finding: lock: 'release' is not allowed in the state 'start'
}

int early_return(struct device *d) {
  lock(&d->first);  // finding: lock: left in the state 'held'
  if (busy()) return -1;
  unlock(&d->first);
  return 0;
}

void wrong_field(struct device *d) {
  lock(&d->first);     // finding: lock: left
  unlock(&d->second);  // finding: lock: 'release'
}

void two_fields(struct device *d) {
  lock(&d->first);
  lock(&d->second);
  work(d);
  unlock(&d->second);
  unlock(&d->first);
}

void same_condition(int x, int a, int b, unsigned flags, struct device *d) {
  if (x) lock(&big);
  if (a < b) lock(&d->first);
  if (flags & 4) lock(&d->second);
  work(d);
  if (flags & 4) unlock(&d->second);
  if (b > a) unlock(&d->first);
  if (x) unlock(&big);
}

void same_field(struct device *d) {
  if (d->ready) lock(&big);
  work(d);
  if (d->ready) unlock(&big);
}

void other_condition(int x, int y) {
  if (x) lock(&big);    // finding: lock: left
  if (y) unlock(&big);  // finding: lock: 'release'
}

void changed_condition(int x) {
  if (x) lock(&big);  // finding: lock: left
  x = busy();
  if (x) unlock(&big);  // finding: lock: 'release'
}

void flag(void) {
  _Bool held = 0;
  if (busy()) { lock(&big); held = 1; }
  busy();
  if (held) unlock(&big);
}

void tries(void) {
  if (try_lock(&big)) return;
  unlock(&big);
}

void ignores_failure(void) {
  try_lock(&big);
  unlock(&big);  // finding: lock: 'release'
}

void elements(int n) {
  for (int i = 0; i < n; i++) { lock(&table[i]); busy(); unlock(&table[i]); }
}

void chosen(int x, struct device *d) {
  struct mutex *m = x ? &d->first : &big;
  lock(m);
  unlock(m);
}

void through_memory(struct device *d) {
  d->shared = &big;
  lock(d->shared);
  unlock(&big);
}

static void enter(struct device *d) { lock(&d->second); }
static void leave(struct mutex *m) { unlock(m); }
static void enter_if(int x) { if (x) lock(&big); }
static void leave_if(int x) { if (x) unlock(&big); }
static struct mutex *second_of(struct device *d) { return &d->second; }
static struct mutex *the_lock(void) { return &big; }

void wrappers(struct device *d, int x) {
  enter(d);
  enter_if(x);
  leave_if(x);
  leave(&d->second);
  lock(the_lock());
  unlock(&big);
}

void reenters(struct device *d) {
  lock(&d->second);
  enter(d);  // finding: lock: 'acquire'
  unlock(second_of(d));
}

void through_pointer(void) {
  void (*done)(struct mutex *) = leave;
  lock(&big);
  done(&big);
  done(&big);  // finding: lock: 'release'
}
