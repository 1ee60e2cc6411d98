// Coroutines whose variables LLVM shows wrongly, by itself or with plain copies.
#include <initializer_list>

#include "job.h"

// The split takes a sum for an address, and reads memory again that has changed.
job computed(long a) {
  long b = level;
  co_await std::suspend_always{};
  long c = a + 1;
  double d = sample(a);
  report(0);
  STOP;
  report(a, d);
}

// No value of d is copied, and the one that is spilled would hold at every resume point.
job aliased(long a) {
  long b = sample(a), c = sample(b), d = sample(c);
  co_await std::suspend_always{};
  STOP;
  d = c;
  report(d);
}

// The copy in the loop names a value that is never spilled. The back end must not move it away.
job unspilled(long a) {
  long b = sample(a), c = sample(b), d = sample(c);
  co_await std::suspend_always{};
  for (long i = 0; i < sample(0); i++) {
    a = sample(a);
    co_await std::suspend_always{};
    STOP;
    a = sample(d);
  }
  report(a);
}

// The first value of b ends up at the entry of the resume function.
job lingering(long a) {
  long b = 37, c = 1, d = 2;
  if (sample(a) > 40)
    b = sample(0);
  co_await std::suspend_always{};
  STOP;
}

// Two resumed paths meet, and only one of them has the first value of b.
job meeting(long a) {
  long b = sample(a), c = sample(b), d = 0;
  if (sample(c) > 40) {
    b = 5;
    co_await std::suspend_always{};
  } else {
    co_await std::suspend_always{};
    report(b);
  }
  STOP;
}

// The address of a value is computed for its copy and then shared, unless dead code goes first.
job shared(long a) {
  long b = sample(a), c = sample(b), d = sample(c);
  if (sample(a) & 1) {
    co_await std::suspend_always{};
    STOP;
    a = b;
  } else {
    co_await std::suspend_always{};
    report(0);
  }
  report(a);
}

void run() {
  for (auto start : {computed, aliased, unspilled, lingering, meeting, shared})
    finish(start(10));
}
