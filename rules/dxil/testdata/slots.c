// At -O2 these variables keep their stack slots, and other functions write to them.

struct box { int left, top, right; };

volatile int seen;

__attribute__((noinline)) void bump(int *n) { *n += 41; }
__attribute__((noinline)) void fill(struct box *b) { b->left = 1; b->top = 2; b->right = 3; }
__attribute__((noinline)) void look(struct box *b) { seen = b->left + b->top + b->right; }
__attribute__((noinline)) void stop(void) { seen = 0; }

static inline int twice(int n) { return n + n; }

int main(int count, char **words) {
  int n = 1;
  struct box b;
  bump(&n);
  fill(&b);
  b.top = 8;  // the store is dead, so for a while only a record knows this
  stop();
  b.top = 9;
  look(&b);
  stop();
  seen = twice(count) + twice(n);
  return 0;
}
