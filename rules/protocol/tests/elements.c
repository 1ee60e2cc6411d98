// rule: protocol.event(/lock, Call, Mutex, /acquire) :- call(Call, "@lock"), call_arg(Call, 0, Mutex).
// rule: protocol.event_if(/lock, Call, Mutex, /acquire, /zero) :- call(Call, "@try_lock"), call_arg(Call, 0, Mutex).
// rule: protocol.event(/lock, Call, Mutex, /release) :- call(Call, "@unlock"), call_arg(Call, 0, Mutex).
// rule: protocol.step(/lock, /start, /acquire, /held). protocol.step(/lock, /held, /release, /start).
// rule: protocol.must_leave(/lock, /held). protocol.report(/lock, "lock").
struct mutex { int word; };
struct bucket { int size; struct mutex mutex; };
struct table { struct bucket fixed[16], *grown; };
void lock(struct mutex *), unlock(struct mutex *);
int busy(void);
struct mutex stripes[8], grid[4][4], *registry_lock(void), *lock_of(int);

void recomputed(struct table *t, unsigned hash, int row, int column) {
  lock(&t->fixed[hash & 15].mutex);
  lock(&stripes[(hash + 1) % 8]);
  lock(&grid[row][column]);
  busy();
  unlock(&grid[row][column]);
  unlock(&stripes[(hash + 1) % 8]);
  unlock(&t->fixed[hash & 15].mutex);
}

void recomputed_and_forgotten(unsigned hash) {
  lock(&stripes[hash % 8]);  // finding: lock: left
  if (busy()) return;
  unlock(&stripes[hash % 8]);
}

void computed_otherwise(unsigned hash) {
  lock(&stripes[hash % 8]);    // finding: lock: left
  unlock(&stripes[hash % 4]);  // finding: lock: 'release'
}

static void enter(void) { lock(registry_lock()); }
static void leave(void) { unlock(registry_lock()); }

void getters(void) {
  enter();
  lock(lock_of(1));
  lock(lock_of(2));
  unlock(lock_of(2));
  unlock(lock_of(1));
  enter();  // finding: lock: 'acquire'
  leave();
}

void getter_in_wrappers(void) {
  enter();
  leave();
}

void all_at_once(int count) {
  for (int i = 0; i < count; i++) lock(&stripes[i]);
  busy();
  for (int i = count; i > 0; i--) unlock(&stripes[i - 1]);
}

void in_order(struct mutex *one, struct mutex *other) {
  lock(one < other ? one : other);
  lock(one < other ? other : one);
  unlock(one);
  unlock(other);
}

static void lock_stripe(int i) { lock(&stripes[i]); }
static void unlock_stripe(int i) { unlock(&stripes[i]); }
static void lock_bucket(struct table *t, int i) { lock(&t->grown[i].mutex); }
static void lock_again(int i, struct table *t) { lock_bucket(t, i); }

void chosen_by_callee(struct table *t, int unused, int i) {
  lock_stripe(1);
  lock_stripe(2);
  lock_again(i, t);
  unlock(&t->grown[i].mutex);
  unlock(&stripes[2]);
  unlock_stripe(1);
}

void chosen_twice(int unused, int i) {
  lock(&stripes[i]);
  lock_stripe(i);  // finding: lock: 'acquire'
  unlock_stripe(i);
}

void chosen_wrongly(void) {
  lock_stripe(3);    // finding: lock: left
  unlock_stripe(4);  // finding: lock: 'release'
}
