#include "shop.h"

static int buy(int item) {
  Trace trace("buy");
  int paid = -1;
  try {
    paid = price(item, 1, false);
    paid += calm_tax(paid);
    paid += price(item + 1, 2, true);
    paid += calm_tax(paid);
  } catch (const Refusal &refusal) {
    printf("refused %d after %d\n", refusal.code, paid);
  }
  return clamp(paid, 0, 150);
}

int main() {
  for (int item = 0; item < 8; item++) {
    try {
      printf("%d costs %ld\n", item, total(2, buy(item), calm_tax(item * 10)));
    } catch (...) {
      printf("%d is not for sale\n", item);
    }
  }
  const unsigned char program[] = {1, 2, 1, 2, 2, 0};
  printf("%d %d\n", interpret(program), interpret(program + 1));
}
