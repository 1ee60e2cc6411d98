// A declared pointer proves its target unless a cast or a bound may stand behind it.
// flags: --target=x86_64-linux-gnu -O0 -g -fno-discard-value-names
// query: param(Param, _, _), types.entry(Param, Path, Type, "proven"), fn:list:len(Path) = 2, Type != "Integer"
// row: @walked:%first | [ -1, 0] | Pointer
// row: @walked:%first | [ -1, 8] | Float@double
// row: @honest:%n | [ -1, 8] | Float@double
// query: types.disagreement(Call, Path, Here, There)
// row: @casts:%call | [ -1, 8] | Pointer | Float@double
// query: types.entry("@walked:%value", [ -1, 0], Type, Mark)
// row: Float@double | proven

struct header { int tag; struct header *next; };
struct number { int tag; double value; };
struct node { struct node *next; double value; };
_Noreturn void give_up(void);

double early(void *p) {
  struct number *n = p;
  if (n->tag != 1) give_up();
  return n->value;
}

void walked(struct node *first) {
  for (struct node *at = first; at; at = at->next) at->value = 0;
}

double honest(struct number *n) { return n->value; }
double misled(struct number *n) { return n->tag == 1 ? n->value : 0; }
double casts(struct header *h) { return misled((struct number *)h); }

double sum(double *at, double *end) {
  double total = 0;
  while (at != end) total += *at++;
  return total;
}
