// flags: -O0
// rule: use(Label, Block, Value) :- call(Call, "@use"), call_arg(Call, 0, Value), inst(Call, Block, _), call_arg(Call, 1, Tag), int_value(Tag, Label).
// rule: nonzero(Label) :- use(Label, Block, Value), guard.nonzero(Block, Value).
// rule: bounded(Label, Predicate, Number) :- use(Label, Block, Value), Label > 9, guard.compares(Block, Value, Predicate, Bound), int_value(Bound, Number).
// query: nonzero(Label)
// row: 1
// row: 2
// row: 3
// row: 4
// row: 5
// query: bounded(Label, Predicate, Number)
// row: 10 | ult | 10
// row: 11 | slt | 10
void use(long long value, int label);

void narrow(short n) { if (n) use(n, 1); }
void flag(long long n) { int ok = 0; if (n) ok = 1; if (ok) use(n, 2); }
void status(long long n) { int error = n ? 0 : -1; if (error < 0) return; use(n, 3); }
void switched(long long n) { switch (n == 0 ? 7 : 9) { case 7: break; default: use(n, 4); } }
void address(int *p) { if ((__UINTPTR_TYPE__)p) use((__UINTPTR_TYPE__)p, 5); }

void byte(unsigned char c) { if (c < 10) use(c, 10); }
void index(int i) { if (i < 10) use(i, 11); }
void reinterpreted(int i) { if (i < 10) use((unsigned)i, 12); }

void truncated(long long n) { if (n) use((char)n, -1); }
void set_twice(long long n, int m) { int ok = 0; if (n) ok = 1; if (m) ok = 1; if (ok) use(n, -2); }
