// rule: protocol.event(/lock, Call, Mutex, /release) :- call(Call, "@unlock"), call_arg(Call, 0, Mutex).
// rule: protocol.step(/lock, /held, /release, /start). protocol.report(/lock, "lock").
void unlock(int *);

#define ONE(n) case n: mutex = all[n]; break;
#define FOUR(n) ONE(n) ONE(n + 1) ONE(n + 2) ONE(n + 3)

void few(int **all, int which) {
  int *mutex;
  switch (which) { FOUR(0) default: return; }
  unlock(mutex);  // finding: lock: not allowed
}

void many(int **all, int which) {  // finding: lock: too many names
  int *mutex;
  switch (which) { FOUR(0) FOUR(4) FOUR(8) FOUR(12) FOUR(16) FOUR(20) FOUR(24) FOUR(28) FOUR(32) default: return; }
  unlock(mutex);
}
