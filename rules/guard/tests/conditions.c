// flags: -O0
// rule: checked(Line) :- call(Call, "@use"), call_arg(Call, 0, Pointer), inst(Call, Block, _), guard.nonzero(Block, Pointer), call_arg(Call, 1, Number), int_value(Number, Line).
// query: checked(Case)
// row: 1
// row: 2
// row: 3
// row: 4
// row: 5
void use(int *pointer, int label);
int *other(void);

void early_return(int *p) { if (!p) return; use(p, 1); }
void in_a_loop_test(int *p, int n) { while (p && n > 0) { use(p, 2); p = other(); } }
void through_a_bool(int *p) { _Bool ok = p != 0; if (ok) use(p, 3); }
void expected(int *p) { if (__builtin_expect(!!p, 1)) use(p, 4); }
void neither(int *p, int n) { int bad = !p || n; if (!bad) use(p, 5); }

void either(int *p, int n) { if (p || n) use(p, -1); }
void assigned_since(int *p) { if (p) { p = other(); use(p, -2); } }
void after_the_join(int *p) { if (p) other(); use(p, -3); }
