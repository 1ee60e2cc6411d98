// flags: --target=x86_64-linux-gnu
// rule: irdl.flag("whole-program").
// rule: reach(From, To) :- calls.indirect(Call), calls.may_call(Call, To), cfg.function_of(Call, From).

int first(int x) { return 1; }
int second(int x) { return 2; }
int other(int x) { return 3; }
void mistyped(void) {}

int (*chosen)(int) = first, (*spare)(int) = other, (*never_set)(int);

// query: reach(From, To)

// row: @by_variable | @first
// row: @by_variable | @second
int by_variable(void) { return chosen(0); }

// row: @by_cast | @mistyped
void by_cast(void) {
  void (*visit)(void *) = (void (*)(void *))mistyped;
  visit(0);
}

// row: @by_nothing | @first
// row: @by_nothing | @second
// row: @by_nothing | @other
int by_nothing(void) { return never_set(0); }

int main(void) { chosen = second, by_cast(); return by_variable() + by_nothing(); }
