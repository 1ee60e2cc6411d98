// flags: --target=x86_64-linux-gnu

int input(void);
void take(void *);
_Noreturn void stop(void);

int table[4];
static int never_set, always_on = 1, set_elsewhere;
static const struct { int count, wide; } fixed = {4, 0};
static _Bool has_eight(int version) { return 0; }
static int twice(int n) { return 2 * n; }
unsigned long strlen(const char *);
char name[8];
void set(void) { set_elsewhere = 1; }

void ruled_out(int given) {
  int wide = 0, count = 4, negative = -1;
  _Bool flag = 0;
  char small = 3;
  double ratio = 0.5;
  struct { int count, wide; } options = {4, 0}, zeroed = {0};
  int *start = table, *none = 0;
  if (wide) table[8] = 0;
  if (count > 8) table[8] = 0;
  if (count * 2 > 8) table[8] = 0;
  if (given && flag) table[8] = 0;
  if (wide || small == 8) table[8] = 0;
  if ((unsigned)negative < 4) table[8] = 0;
  if (ratio > 1) table[8] = 0;
  if (options.wide || zeroed.wide || fixed.wide) table[8] = 0;
  if (never_set || !always_on || has_eight(given)) table[8] = 0;
  const char *word = "word";
  if (twice(count) > 8 || strlen(word) > 8 || __builtin_expect(wide, 0)) table[8] = 0;
  if (start != table || none) table[8] = 0;
  int both = given && wide;
  if (both) table[8] = 0;
  switch (count) {
  case 8: table[7] = 0; break;
  case 4: table[4] = 0; break;  // finding: out-of-bounds
  default: table[9] = 0;
  }
  for (int i = 0; i < wide; i++) table[8] = 0;
  for (int i = 0; i < 4; i++)
    if (i == 8) table[8] = 0;
  table[4] = 0;  // finding: out-of-bounds
  if (count <= 8) stop();
  table[8] = 0;
}

void reassigned(void) {
  int wide = 1, left = 4, on = 1;
  wide = 0;
  if (wide) table[8] = 0;
  wide = input();
  if (on) wide = 0;
  if (wide) table[8] = 0;
  while (left) left--;
  if (left) table[8] = 0;
}

void after_loops(void) {
  int round, other;
  for (round = 0; round < 4; round++)
    if (input()) return;
  if (round == 0) table[8] = 0;
  for (other = 0; other < 4; other++)
    if (input()) break;
  if (other == 0) table[4] = 0;  // finding: out-of-bounds
}

void possible(int given) {
  int on = 1, maybe = 0, shared = 0, status = 0, *start = table;
  volatile int port = 0;
  _Bool off = 0, opposite = !off;
  struct { int count, wide; } options = {4, 0};
  if (!start) return;
  if (given) maybe = 1;
  take(&shared);
  options.wide = given;
  status = input();
  for (int i = 0; i < 100; i++)
    table[4] = 0;                    // finding: out-of-bounds
  if (on) table[4] = 0;              // finding: out-of-bounds
  if (opposite) table[4] = 0;        // finding: out-of-bounds
  if (maybe) table[4] = 0;           // finding: out-of-bounds
  if (given + 1 > 8) table[4] = 0;   // finding: out-of-bounds
  if (status) table[4] = 0;          // finding: out-of-bounds
  if (shared) table[4] = 0;          // finding: out-of-bounds
  if (port) table[4] = 0;            // finding: out-of-bounds
  if (options.wide) table[4] = 0;    // finding: out-of-bounds
  if (always_on) table[4] = 0;       // finding: out-of-bounds
  if (set_elsewhere) table[4] = 0;   // finding: out-of-bounds
  if (twice(given)) table[4] = 0;    // finding: out-of-bounds
  if (strlen(name)) table[4] = 0;    // finding: out-of-bounds
  if (table[0]) table[4] = 0;        // finding: out-of-bounds
}

int *chosen(void) {
  int local, debug = 0;
  return debug ? &local : 0;
}

int *chosen_by_input(int given) {
  int local;
  return given ? &local : 0;  // finding: returned-stack-address
}
