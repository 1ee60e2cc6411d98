// The debugger stops at each STOP, and reads the variables a, b, c and d. With TRUTH the program prints them itself.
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
void checkpoint(long line) noexcept;
void report(long, long = 0, long = 0, long = 0) noexcept;
void finish(job);
void run();
extern long level;

#ifdef TRUTH
#include <cstdio>
#define STOP std::printf("%ld\n%ld\n%ld\n%ld\n", long(a), long(b), long(c), long(d))
#else
#define STOP checkpoint(__LINE__)
#endif
