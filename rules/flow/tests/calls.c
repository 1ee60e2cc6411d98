// rule: flow.source(/test, Call) :- flow.calls(Call, "input").
// rule: flow.source_memory(/test, Call, Buffer) :- flow.argument(Call, "fill", 0, Buffer).
// rule: flow.sink(/test, Call, Value) :- :list:member(Name, ["use", "use_text"]), flow.argument(Call, Name, 0, Value).
// rule: finding("reached", Inst, "") :- flow.reaches(/test, _, Inst).
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int input(void);
void fill(char *buffer);
void use(long value);
void use_text(const char *text);
int coin(void);

#define APART __attribute__((noinline))

APART int twice(int n) { return 2 * n; }
APART int nested(int n) { return twice(n) + 1; }

void returns_match_calls(void) {
  use(nested(input()));  // finding: reached
  use(nested(coin()));
}

struct string { char *data; long length; };
APART void append(struct string *string, const char *text) { strcat(string->data, text); }
APART void clear(struct string *string) { strcpy(string->data, "ls"); }

void objects_stay_apart(struct string *one, struct string *other) {
  char line[16];
  fill(line);
  append(one, line);
  append(other, "-l");
  use_text(one->data);  // finding: reached
  use_text(other->data);
  clear(one);
  use_text(one->data);
}

APART void produce(int *out) { *out = input(); }
APART void consume(const int *in) { use(*in); }  // finding: reached
APART void consume_early(const int *in) { use(*in); }

void out_parameter(void) {
  int n = 0;
  consume_early(&n);
  produce(&n);
  consume(&n);
}

struct two { long clean, dirty; };
APART struct two make(void) { return (struct two){coin(), input()}; }

void struct_in_registers(void) {
  struct two two = make();
  use(two.clean);
  use(two.dirty);  // finding: reached
}

APART const char *skip(const char *text) { return *text == ' ' && coin() ? skip(text + 1) : text; }

void recursion(void) {
  char line[512];
  fill(line);
  use_text(skip(line));  // finding: reached
}

APART void handle(int n) { use(n); }  // finding: reached
APART void ignore(int n) { use(n); }
struct handlers { void (*on_data)(int), (*on_tick)(int); };
APART static void dispatch(struct handlers *handlers) {
  handlers->on_data(input());
  handlers->on_tick(coin());
}

void function_pointers(void) {
  struct handlers handlers = {handle, ignore};
  dispatch(&handlers);
}

APART void format(char *out, const char *pattern, ...) {
  va_list list;
  va_start(list, pattern);
  vsprintf(out, pattern, list);
  va_end(list);
}

APART int first_of(int count, ...) {
  va_list list;
  va_start(list, count);
  int first = va_arg(list, int);
  va_end(list);
  return first;
}

void variable_arguments(void) {
  char line[16], one[32], other[32];
  fill(line);
  format(one, "ls %s", line);
  format(other, "ls %s", ".");
  use_text(one);  // finding: reached
  use_text(other);
  use(first_of(1, input()));  // finding: reached
}

static void *worker(void *text) {
  use_text(text);  // finding: reached
  return 0;
}

void thread(void) {
  char *text = malloc(8);
  pthread_t id;
  fill(text);
  pthread_create(&id, 0, worker, text);
}

int setting;
APART void load_setting(void) { setting = input(); }
APART void reset_setting(void) { setting = 0; }
APART void before_loading(void) { use(setting); }
APART void after_loading(void) { use(setting); }  // finding: reached
APART void after_reset(void) { use(setting); }

void global(void) {
  before_loading();
  load_setting();
  after_loading();
  reset_setting();
  after_reset();
}

volatile int received;
void interrupt_handler(void) { received = input(); }

void main_loop(void) {
  received = 0;
  while (coin()) use(received);  // finding: reached
}

int decode(char *out, const char *in);

void unknown_code(void) {
  char line[16], plain[16];
  fill(line);
  use(decode(plain, line));  // finding: reached
  use_text(plain);           // finding: reached
}

APART static void on_read(int n) { use(n); }  // finding: reached
APART static void on_write(int n) { use(n); }
const struct handlers table = {on_read, on_write};

void table_of_an_unknown_caller(const struct handlers *handlers, int which) {
  (which ? handlers : &table)->on_data(input());
}

APART void reset_either_way(int *cell) {
  if (coin()) *cell = 0; else *cell = coin();
}

void overwritten_by_a_callee(void) {
  int n = input();
  reset_either_way(&n);
  use(n);
}

void later_tokens(void) {
  char line[16];
  fill(line);
  strtok(line, " ");
  use_text(strtok(0, " "));  // finding: reached
}

struct point { int x, y; };
APART struct point above(int y) { return (struct point){1, y}; }
APART long x_of(struct point point) { return point.x; }
APART long y_of(struct point point) { return point.y; }

void two_fields_in_one_register(void) {
  struct point point = above(input());
  use(x_of(point));
  use(y_of(point));  // finding: reached
}
