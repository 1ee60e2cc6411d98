#include "job.h"

long level = 5;
long sample(long channel) noexcept { return 7 * channel + 3; }
void checkpoint(long) noexcept {}
void report(long, long, long, long) noexcept { level++; }

void finish(job job) {
  while (!job.handle.done())
    job.handle.resume();
  job.handle.destroy();
}

int main() { run(); }
