// Getters and setters keep their callers apart, and a store to a local or global replaces what it held.
// rule: alloc.whole_program().
// rule: alloc.harmless("@show").
// rule: shown(Case, Object) :- call(Call, "@show"), call_arg(Call, 0, Number), int_value(Number, Case), call_arg(Call, 1, Shown), alloc.carries(Shown, Object).
// query: shown(Case, Object)

struct box { int *value; };
void show(int, int *);
int a, b, c, *current;

static void set(struct box *box, int *value) { box->value = value; }
static int *get(struct box *box) { return box->value; }
void *malloc(__SIZE_TYPE__);
static struct box *make(void) { struct box *box = malloc(sizeof *box); box->value = 0; return box; }
static int *same(int *pointer) { return pointer; }

int main(int count, char **arguments) {
  struct box one, other;
  set(&one, &a), set(&other, &b);
  show(1, get(&one));    // row: 1 | @a
  show(2, get(&other));  // row: 2 | @b
  show(3, same(&a));     // row: 3 | @a
  show(4, same(&c));     // row: 4 | @c

  struct box *first = make(), *second = make();
  set(first, &a), set(second, &b);
  show(7, get(first));   // row: 7 | @a

  current = &a;
  current = &b;
  show(5, current);      // row: 5 | @b
  if (count) current = &c;
  show(6, current);      // row: 6 | @b
                         // row: 6 | @c
}
