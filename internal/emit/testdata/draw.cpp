#include "shapes.h"

extern "C" int printf(const char *, ...);
extern "C" int visits;

Square square;
Triangle triangle;
Shape *volatile shapes[] = {&square, &triangle};

int main() {
  int sides = shapes[0]->sides() + shapes[1]->sides();
  printf("%d sides, visits %d\n", sides, visits);
}
