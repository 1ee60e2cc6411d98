// With the copies, every variable is readable at every stop.
#include "job.h"

job meter(long a) {
  long b = sample(a);
  long c = sample(b);
  long d = 12;
  co_await std::suspend_always{};
  STOP;
  report(a, b, c, d);
  if (sample(a) > 40)
    c = sample(c);
  co_await std::suspend_always{};
  STOP;
  report(a, b, c, d);
}

void run() { finish(meter(9)); }
