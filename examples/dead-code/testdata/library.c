#include "report.h"

// The unit is only handed on, and the trail only goes round.
static int multiply(int value, const char *unit, int factor) { return value * factor; }
int scale(int value, int factor, const char *unit) { return multiply(value, unit, factor); }
int depth(int n, int trail) { return n ? 1 + depth(n - 1, trail) : 0; }

// What is called through a pointer keeps its parameters.
static int same(int value, int unused) { return value; }
static int square(int value, int unused) { return value * value; }
static int (*steps[])(int, int) = {same, square};
int apply(int which, int value) { return steps[which](value, 0); }

int in_a_dead_table(int value) { return forgotten(value); }
int (*dead_table[])(int) = {in_a_dead_table};
