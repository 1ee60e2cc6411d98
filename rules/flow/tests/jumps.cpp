// rule: flow.source(/test, Call) :- flow.calls(Call, "input").
// rule: flow.sink(/test, Call, Value) :- flow.argument(Call, "use", 0, Value).
// rule: finding("reached", Inst, "") :- flow.reaches(/test, _, Inst).
#include <setjmp.h>
#include <stdarg.h>

long input();
void use(long value);

struct Error { long code, line; };
static void fail(long code) { throw Error{code, 1}; }
static void attempt(long code) { fail(code); }

void thrown() {
  try {
    attempt(input());
  } catch (const Error &error) {
    use(error.code);  // finding: reached
    use(error.line);
  }
}

void thrown_for_another_caller() {
  try {
    attempt(2);
  } catch (const Error &error) {
    use(error.code);
  }
}

static jmp_buf recovery;
static long reason;
static void leave() { reason = input(), longjmp(recovery, 1); }

void jumped() {
  if (!setjmp(recovery)) leave();
  else use(reason);  // finding: reached
}

static void from_a_copy(int count, ...) {
  va_list list, copy;
  va_start(list, count);
  va_copy(copy, list);
  use(va_arg(copy, long));  // finding: reached
}

void copied_list() { from_a_copy(1, input()); }
