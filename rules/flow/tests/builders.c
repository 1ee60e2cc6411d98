// rule: flow.source(/test, Call) :- :list:member(Name, ["input", "input_text"]), flow.calls(Call, Name).
// rule: flow.sink(/test, Call, Value) :- :list:member(Name, ["use", "use_text"]), flow.argument(Call, Name, 0, Value).
// rule: finding("reached", Inst, "") :- flow.reaches(/test, _, Inst).
#include <pthread.h>
#include <stdarg.h>
#include <stdlib.h>

long input(void);
void use(long value);

#define APART __attribute__((noinline))

struct record { long key, value; };
struct context { struct session { long id; struct record *record; } *session; };

APART struct context *context_for(struct record *record) {
  struct context *context = malloc(sizeof *context);
  context->session = malloc(sizeof *context->session);
  context->session->record = record;
  return context;
}
APART void open_context(struct context **context, struct record *record) { *context = context_for(record); }

void through_a_constructor(struct record *one, struct record *other) {
  struct context *first, *second;
  open_context(&first, one);
  open_context(&second, other);
  first->session->record->value = input();
  use(one->value);  // finding: reached
  use(one->key);
  use(other->value);
  other->key = input();
  use(second->session->record->key);  // finding: reached
}

struct queue { struct item { struct item *next; long value; } *head, *tail; };

APART void enqueue(struct queue *queue, long value) {
  struct item *item = calloc(1, sizeof *item);
  item->value = value;
  if (queue->tail) queue->tail->next = item;
  else queue->head = item;
  queue->tail = item;
}

void through_the_old_tail(struct queue *queue) {
  enqueue(queue, 1);
  enqueue(queue, input());
  use(queue->head->next->value);  // finding: reached
}

struct span { long *start, length; };
APART struct span span_of(long *start, long length) { return (struct span){start, length}; }

void through_a_struct_in_registers(long *cell, long length) {
  struct span span = span_of(cell, length);
  *span.start = input();
  use(*cell);  // finding: reached
  use(span.length);
}

APART void scan(int count, ...) {
  va_list list;
  va_start(list, count);
  *va_arg(list, long *) = input();
  va_end(list);
}

void through_a_further_argument(void) {
  long number = 0;
  scan(1, &number);
  use(number);  // finding: reached
}

static void *worker(void *unused) { return (void *)input(); }

void from_a_thread(void) {
  pthread_t thread;
  void *result;
  pthread_create(&thread, 0, worker, 0);
  pthread_join(thread, &result);
  use((long)result);  // finding: reached
}
