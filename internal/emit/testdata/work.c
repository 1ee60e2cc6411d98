extern int level;

__attribute__((noinline)) int work(void) {
  static volatile int last;
  return last = level;
}
