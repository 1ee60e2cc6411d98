// Uses what makes compilers write unusual IR, with no headers, so that it builds for any target.
typedef float quad __attribute__((vector_size(16)));
struct record { char tag; long double weight; union { int whole; float part; } as; struct record *next; };

struct record table[2] = {{'a', 1.25L, {.part = 0.3f}, &table[1]}, {'b'}};
const char *greeting = "tab\t\"quote\"\\";

quad blend(quad a, quad b) { return __builtin_shufflevector(a, b, 0, 5, 2, 7) * 2; }

float total(const float *values, int count) {
  float sum = 0;
#pragma omp parallel for reduction(+ : sum)
  for (int i = 0; i < count; i++)
    sum += values[i];
  return sum;
}

int step(struct record r, int state) {
  static void *const states[] = {&&walk, &&stop};
  goto *states[state & 1];
walk:
  switch (r.tag) {
  case 'a': return step(*r.next, state + 1);
  case 'b': __asm__ volatile("" ::: "memory"); break;
  }
stop:
  return r.as.whole;
}
