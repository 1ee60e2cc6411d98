// rule: flow.source(/test, Call) :- flow.calls(Call, "input").
// rule: flow.sink(/test, Call, Value) :- flow.argument(Call, "use", 0, Value).
// rule: flow.report(/test, "reached", "input is used").
int input(void), coin(void);
void use(int value);

static void get(int *out) {
  int n = input();  // step: the data comes from 'input'
  *out = n;         // step: it is stored
}

static void put(int n) {
  // step: it reaches 'use'
  use(n);  // finding: reached
}

void run(void) {
  int n;
  get(&n);      // step: it comes back from 'get'
  if (coin()) {  // step: the branch to line 21 is taken
    int m = n;  // step: it is loaded
    put(m);     // step: it is passed to 'put'
  }
}
