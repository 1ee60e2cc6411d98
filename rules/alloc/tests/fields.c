// Each row names the field that its line writes, and the variable that holds it.
// rule: holder(Object, Name) :- alloc.variable(Object, Variable), source.name(Variable, Name).
// rule: holder(Object, "-") :- alloc.field(_, _, Object, _), !alloc.variable(Object, _).
// rule: written(Line, Name, Field) :- alloc.field(Store, "write", Object, Field), holder(Object, Name), source_position(Store, _, Line, _).
// query: written(Line, Name, Field)

void *malloc(__SIZE_TYPE__);

struct range { int low, high; };
struct settings { long id; struct range limits; struct range history[4]; union { int whole; float real; } as; };

static struct settings global;
static struct range ranges[8];

static void through_int(int *p) {
  *p = 1;  // row: 16 | global | settings.limits.high
}

static void through_inner(struct range *r) {
  r->low = 1;  // row: 20 | local | settings.history[].low
}

void f(struct range *given, int i) {
  struct settings local;
  through_int(&global.limits.high);
  through_inner(&local.history[2]);
  global.history[i].high = 1;  // row: 27 | global | settings.history[].high
  ranges[i].high = 1;  // row: 28 | ranges | range.high
  global.as.real = 1;  // row: 29 | global | settings.as.real
  given->high = 1;  // row: 30 | - | range.high
  struct range *made = malloc(sizeof *made);
  made->low = 1;  // row: 32 | - | range.low
}
