// With the arguments KIND and INDEX, this touches one element of a buffer of 8.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int global[8];

__attribute__((noinline)) static int sum(const int *numbers) {
  int total = 0;
  for (int i = 0; i < 8; i++) total += numbers[i];
  return total;
}

__attribute__((noinline)) void set(int *numbers, int index) { numbers[index] = 1; }

int main(int argc, char **argv) {
  int index = atoi(argv[2]), local[8] = {0}, sized[argc + 5], *heap = calloc(8, sizeof *heap);
  memset(sized, 0, sizeof sized);
  switch (argv[1][0]) {
  case 'g': global[index] = 1; break;
  case 'l': set(local, index); break;
  case 's': set(sized, index); break;
  case 'h': set(heap, index); break;
  case 'm': memset(heap, 1, (index + 1) * sizeof *heap); break;
  }
  printf("%d\n", sum(global) + local[index & 7] + heap[index & 7] + sized[index & 7]);
  free(heap);
}
