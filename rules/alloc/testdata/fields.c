// Each comment names the field that its line writes, and the variable that holds it.

#include <stdlib.h>

struct range { int low, high; };
struct settings { long id; struct range limits; struct range history[4]; union { int whole; float real; } as; };

static struct settings global;
static struct range ranges[8];

static void through_int(int *p) {
  *p = 1; // global settings.limits.high
}

static void through_inner(struct range *r) {
  r->low = 1; // local settings.history[].low
}

void f(struct range *given, int i) {
  struct settings local;
  through_int(&global.limits.high);
  through_inner(&local.history[2]);
  global.history[i].high = 1; // global settings.history[].high
  ranges[i].high = 1; // ranges range.high
  global.as.real = 1; // global settings.as.real
  given->high = 1; // - range.high
  struct range *made = malloc(sizeof *made);
  made->low = 1; // - range.low
}
