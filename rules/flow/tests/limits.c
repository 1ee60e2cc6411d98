// Past a bound the coarse search takes over. It keeps fields apart, and still matches returns with their calls.
// rule: flow.source("test", Call) :- flow.calls(Call, "input").
// rule: flow.sink("test", Call, Value) :- flow.argument(Call, "use", 0, Value).
// rule: flow.report("test", "reached", "input is used"). flow.max_depth(2). flow.stops_at_bounds("test").
int input(void);
void use(int value);

struct inner { long padding[2]; int value, other; };
struct middle { long padding; struct inner *inner; };
struct outer { struct middle *middle; };

static void fill(struct outer *outer) { outer->middle->inner->value = input(); }
static int twice(int n) { return 2 * n; }

void deep(struct outer *outer) {
  fill(outer);
  struct inner *inner = outer->middle->inner;
  use(twice(inner->value));  // finding: reached
  use(twice(inner->other));
  if (inner->value < 10) use(inner->value);
}
