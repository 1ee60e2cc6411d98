// A function without a body may call what an unknown pointer leads to.
// rule: back(From, To) :- calls.calls_back(Call, To), cfg.function_of(Call, From).

struct device { void (*ready)(void); };
void start(struct device *), wait_for(int), *realloc(void *, __SIZE_TYPE__);

static void on_ready(void) {}
static void on_resize(void) {}
static void never_shared(void) {}

void prepare(struct device *device) { device->ready = on_ready; }

void keep(void) {
  void (*volatile local)(void) = never_shared;
  local();
}

// query: back(From, To)
// row: @launch | @on_ready
// row: @launch | @on_resize
void launch(struct device *device) { start(device); }
void pause_for(int delay) { wait_for(delay); }

// row: @grow | @on_resize
void grow(void) {
  struct device *small = realloc(0, sizeof *small);
  small->ready = on_resize;
  start(realloc(small, 2 * sizeof *small));
}
