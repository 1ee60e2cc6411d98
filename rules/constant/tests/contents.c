// flags: -O0 --target=powerpc-linux-gnu
// rule: seen(Label, Number) :- call(Call, "@see"), call_arg(Call, 0, Tag), int_value(Tag, Label), call_arg(Call, 1, Value), constant.integer(Value, Number).
// query: seen(Label, Number)
// row: 1 | 30
// row: 2 | -56
// row: 3 | 98
// row: 4 | 0
// row: 5 | 1
// row: 6 | 24930
// row: 7 | 9
void see(int label, int value);
void keep(int *);

static const struct { short tag; int sizes[3]; signed char name[4]; } table[2] = {{1, {10, 20, 30}, "a\310"}, {0}};
static const char letters[4] __attribute__((aligned(2))) = "abc";
static int verbose = 1, counter = 1, lent = 1, limits[2] = {8, 9};
static volatile int polled = 1;

void constants(void) {
  const char *text = "abc";
  see(1, table[0].sizes[2]);
  see(2, table[0].name[1]);
  see(3, text[1]);
  see(4, table[1].sizes[1]);
  see(5, verbose);
  see(6, *(const short *)letters);
  see(7, limits[1]);
}

void others(int i) {
  see(-1, counter++);
  keep(&lent);
  see(-2, lent);
  see(-3, polled);
  see(-4, limits[i]);
  see(-5, *(const int *)(letters + 2));
}
