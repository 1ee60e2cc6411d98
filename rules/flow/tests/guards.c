// rule: flow.source(/test, Call) :- flow.calls(Call, "input").
// rule: flow.source_memory(/test, Call, Buffer) :- flow.argument(Call, "fill", 0, Buffer).
// rule: flow.sink(/test, Call, Value) :- :list:member(Name, ["use", "use_text"]), flow.argument(Call, Name, 0, Value).
// rule: finding("reached", Inst, "") :- flow.reaches(/test, _, Inst).
// rule: flow.stops_at_bounds(/test).
// rule: flow.guard(/test, Call, 1, Text) :- flow.argument(Call, "is_plain", 0, Text).
// rule: flow.barrier(/test, Call) :- flow.calls(Call, "quoted").
// rule: flow.barrier_memory(/test, Call, Text) :- flow.argument(Call, "scrub", 0, Text).
// rule: flow.step(/test, Call, Key, Call) :- flow.argument(Call, "strlen", 0, Key).
#include <stdlib.h>
#include <string.h>

int input(void);
void fill(char *buffer);
void use(long value);
void use_text(const char *text);
int coin(void);
int is_plain(const char *text);
char *quoted(const char *text);
void scrub(char *text);

#define APART __attribute__((noinline))

void barriers(void) {
  char line[16];
  fill(line);
  use_text(quoted(line));
  use_text(line);  // finding: reached
  scrub(line);
  use_text(line);
}

void extra_step(void) {
  char line[16];
  fill(line);
  use(strlen(line));  // finding: reached
}

void guarded_text(void) {
  char line[16];
  fill(line);
  if (is_plain(line)) {
    use_text(line);
    coin();
  } else {
    use_text(line + 1);  // finding: reached
  }
}

void early_return(void) {
  int n = input();
  use(n);  // finding: reached
  if (n < 1 || n > 100) return;
  use(n);
}

void lower_bound_only(void) {
  int n = input();
  if (n > 0) use(n);  // finding: reached
}

void clamped(void) {
  int n = input();
  if (n > 100) n = 100;
  use(n);
}

void replaced_if_too_large(void) {
  int n = input();
  if (n > 100) n = 7;
  use(n);
}

void one_of_two(void) {
  int n = input();
  if (n == 10 || n == 77) use(n);
}

void computed_before_the_test(void) {
  int n = input();
  long bytes = n * 4L;
  if (n > 100) return;
  use(bytes);
}

void counted_up_to(void) {
  int n = input();
  for (int i = 0; i < n; i++) coin();
  use(n);  // finding: reached
}

struct header { int kind, length; };
APART void body(struct header *header) {
  use(header->length);
  use(header->kind);  // finding: reached
}

void tested_in_memory(void) {
  struct header header;
  fill((char *)&header);
  if (header.length > 100) return;
  body(&header);
}

APART int fits(int n) { return n >= 0 && n < 100; }
APART void require_small(int n) { if (n > 100) abort(); }

void tested_by_a_helper(void) {
  int n = input(), m = input();
  if (fits(n)) use(n);
  require_small(m);
  use(m);
}

APART int is_acceptable(const char *text) { return is_plain(text); }

void guarded_by_a_wrapper(void) {
  char text[16];
  fill(text);
  if (is_acceptable(text)) use_text(text);
  use_text(text);  // finding: reached
}
