// rule: seen(Line, Low, High) :- call(Call, "@use"), source_position(Call, _, Line, _), inst(Call, Block, _), call_arg(Call, 0, Value), range.at(Block, Value, Low, High).
// rule: range.returns("@channel", 0, 7).
void use(long);
int channel(void);
long read(int, void *, unsigned long);

void byte(unsigned char c) { if (c < 200) use(c); }
void digit(int c) { if ((unsigned)(c - '0') < 10) use(c); }
void size(int n) { if (n < sizeof(char[16])) use(n); }
void cases(int n) { switch (n) { case 3: case 5: use(n); } }
void clamp(int n) { use(n < 0 ? 0 : n > 9 ? 9 : n); }
void overflow(int n) { if (n > 0) use(n + 1); }
static int twice(int n) { return 2 * n; }
void calls(void) { use(twice(3)); twice(channel()); }
void input(char *buffer) { use(read(0, buffer, 64)); }
int share(int total, int parts) { return parts ? total / parts : 0; }
int careless(int total, int parts) { return total / parts; }
void needless(unsigned char c) { if (c > 300) use(c); }
void either(int n) { if (n == 3 || n == 6) use(n); }
// query: seen(Line, Low, High)
// row: 7 | 0 | 199
// row: 8 | 48 | 57
// row: 9 | 0 | 15
// row: 10 | 3 | 5
// row: 11 | 0 | 9
// row: 12 | -2147483648 | 2147483647
// row: 14 | 0 | 14
// row: 15 | -1 | 64
// row: 19 | 3 | 6
// rule: risky(Function) :- inst(Divide, Block, "sdiv"), operand(Divide, 1, Divisor), range.may_be(Block, Divisor, 0), block(Block, Function).
// query: risky(Function)
// row: @careless
// rule: dead(Function) :- range.never_taken(From, _), block(From, Function).
// query: dead(Function)
// row: @needless
