// The debugger stops at each line that ends in "stop". The program prints what it should see there.
#include <coroutine>

struct promise;
struct job {
  using promise_type = promise;
  std::coroutine_handle<> handle;
};

// A job starts at once, and its frame outlives its end.
struct promise {
  using frame = std::coroutine_handle<promise>;
  static auto initial_suspend() noexcept { return std::suspend_never{}; }
  static auto final_suspend() noexcept { return std::suspend_always{}; }
  static void unhandled_exception() noexcept {}
  static void return_void() noexcept {}
  auto get_return_object() noexcept { return job{frame::from_promise(*this)}; }
};

long sample(long channel) noexcept;
void checkpoint(long mark) noexcept;
void report(long channel, long baseline, long peak, long gain) noexcept;

#ifndef DRIVER
job meter(long channel) {
  long baseline = sample(channel);
  long peak = sample(baseline);
  long gain = 12;
  co_await std::suspend_always{};
  checkpoint(1); // stop
  report(channel, baseline, peak, gain);
  if (sample(channel) > 40)
    peak = sample(peak);
  co_await std::suspend_always{};
  checkpoint(2); // stop
  report(channel, baseline, peak, gain);
}
#else
#include <cstdio>

job meter(long channel);
long sample(long channel) noexcept { return 7 * channel + 3; }
void checkpoint(long) noexcept {}
void report(long channel, long baseline, long peak, long gain) noexcept {
  std::printf("truth %ld\ntruth %ld\ntruth %ld\ntruth %ld\n", channel, baseline, peak, gain);
}

int main() {
  auto handle = meter(9).handle;
  while (!handle.done())
    handle.resume();
  handle.destroy();
}
#endif
