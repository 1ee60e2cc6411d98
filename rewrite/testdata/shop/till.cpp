#include "shop.h"

static int sold = printf("open\n");

int price(int item, int count, bool) {
  Trace trace("price");
  switch (item) {
  case 0: case 3: return count * 2;
  case 1: return clamp(count * 70, 0, 100);
  case 4: throw Refusal{count};
  case 5: throw 2.5;
  }
  return sold += count;
}

int calm_tax(int amount) { return amount / 5; }

long total(int count, ...) {
  __builtin_va_list amounts;
  __builtin_va_start(amounts, count);
  long sum = 0;
  while (count--) sum += __builtin_va_arg(amounts, int);
  __builtin_va_end(amounts);
  return sum;
}

int interpret(const unsigned char *program) {
  static void *const steps[] = {&&stop, &&add, &&twice};
  int value = 0;
  if (*program == 1) goto add;
  goto *steps[*program];
add:
  value += 3;
  goto *steps[*++program];
twice:
  value *= 2;
  goto *steps[*++program];
stop:
  return value;
}
