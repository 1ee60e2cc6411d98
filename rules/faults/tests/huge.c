// flags: --target=x86_64-linux-gnu
// The values of a variable are not followed through this many stores and blocks.

int input(void), table[4];

#define FOUR(step) step step step step

void states(void) {
  int state = 0;
  FOUR(FOUR(FOUR(FOUR(FOUR(if (input()) state = __COUNTER__;)))))
  state = input();
  if (state == 5)
    table[4] = 0;  // finding: out-of-bounds
}
