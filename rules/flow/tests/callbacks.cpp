// rule: flow.source(/test, Call) :- :list:member(Name, ["input", "input_text"]), flow.calls(Call, Name).
// rule: flow.sink(/test, Call, Value) :- :list:member(Name, ["use", "use_text"]), flow.argument(Call, Name, 0, Value).
// rule: finding("reached", Inst, "") :- flow.reaches(/test, _, Inst).
long input();
void use(long value);

static long same(long n) { return n; }
static long one(long) { return 1; }
static long show(long n) { return use(n), 0; }
static long apply(long (*function)(long), long n) { return function(n); }
static long forward(long (*function)(long), long n) { return apply(function, n); }

void each_caller_has_its_function() {
  use(forward(same, input()));  // finding: reached
  use(forward(one, input()));
  forward(show, 1);
}

struct Handler { virtual long on(long) = 0; };
struct Echo : Handler { long on(long n) override { return n; } };
struct Quiet : Handler { long on(long) override { return 0; } };
struct Loud : Handler { long on(long n) override { return use(n), 0; } };
static long deliver(Handler &handler, long n) { return handler.on(n); }

void each_caller_has_its_class() {
  Echo echo;
  Loud loud;
  Handler *quiet = new Quiet;
  use(deliver(echo, input()));  // finding: reached
  use(deliver(*quiet, input()));
  use(quiet->on(input()));
  deliver(loud, 1);
}
