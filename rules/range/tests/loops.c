// rule: seen(Line, Low, High) :- call(Call, "@use"), source_position(Call, _, Line, _), inst(Call, Block, _), call_arg(Call, 0, Value), range.at(Block, Value, Low, High).
// rule: trips(Function, Count) :- range.trip_count(Loop, Count), block(Loop, Function).
// rule: laps(Function, Least, Most) :- range.laps(Loop, Least, Most), block(Loop, Function), !range.trip_count(Loop, _).
void use(long);
int more(void);

void up(void) { for (int i = 0; i < 100; i++) use(i); }
void down(void) { for (int i = 99; i >= 0; i--) use(i); }
void bottom(void) { int i = 0; do use(i); while (++i != 100); }
void follower(void) { for (int i = 0, j = 5; i < 100; i++, j += 2) use(j); }
void triangle(void) { for (int i = 0; i < 10; i++) for (int j = 0; j < i; j++) use(j); }
void early(void) { for (int i = 0; i < 8 && more(); i++) use(i); }
void ring(void) { for (int slot = 0; more();) { if (++slot >= 10) slot = 0; use(slot); } }
void wraps(void) { for (signed char i = 0; more(); i++) use(i); }
void after(void) { int i = 0; while (i < 100) i++; use(i); }
void countdown(void) { for (unsigned long i = 100; i-- > 0;) use(i); }
void exact_ring(void) { for (int slot = 0; more();) { use(slot); if (++slot == 16) slot = 0; } }
void nested(void) { for (int i = 0; i != 100; i++) for (int j = i; j != 100; j++) use(j); }

// query: seen(Line, Low, High)
// row: 7 | 0 | 99
// row: 8 | 0 | 99
// row: 9 | 0 | 99
// row: 10 | 5 | 205
// row: 11 | 0 | 8
// row: 12 | 0 | 7
// row: 13 | 0 | 9
// row: 14 | -128 | 127
// row: 15 | 100 | 100
// row: 16 | 0 | 99
// row: 17 | 0 | 15
// row: 18 | 0 | 99
// query: trips(Function, Count)
// row: @up | 100
// row: @down | 100
// row: @bottom | 100
// row: @follower | 100
// row: @triangle | 10
// row: @after | 100
// row: @countdown | 100
// row: @nested | 100
// query: laps(Function, Least, Most)
// row: @triangle | 0 | 9
// row: @early | 0 | 8
// row: @nested | 1 | 100
