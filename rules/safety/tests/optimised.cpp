// Shapes that only an optimiser makes.
// flags: -O2
// finding: none
#include <stdlib.h>
int visit(int *), more();

struct Small {
  char *data, buffer[8];
  void replace() {
    char *larger = new char[64];
    if (data != buffer) delete[] data;
    data = larger;
  }
};

void replaces_twice(Small &small) {
  small.replace();
  small.replace();
}

int *counts_then_fills() {
  int *points = nullptr, count = 0;
#pragma nounroll
  for (int pass = 0; pass < 2; pass++) {
    if (pass == 1 && !(points = static_cast<int *>(malloc(count)))) return nullptr;
    while (more()) count += points ? *points = 1 : 4;
  }
  return points;
}
