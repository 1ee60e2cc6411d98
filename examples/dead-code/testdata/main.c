#include "report.h"

static int only_for_forgotten(int value) { return printf("%d\n", value); }
int forgotten(int value) { return only_for_forgotten(value) + forgotten(value - 1); }

__attribute__((constructor)) static void greet(void) { printf("hello\n"); }

int main(int count, char **words) {
  printf("%d %d %d\n", scale(7, count + 2, words[0]), depth(5, count), apply(count, 4));
}
