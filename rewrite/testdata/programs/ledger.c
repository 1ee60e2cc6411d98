// A little of all that C compiles to, for random edits.
typedef unsigned long size_t;
int printf(const char *, ...);
void *malloc(size_t);

enum kind { DEPOSIT, FEE, INTEREST };
struct entry { enum kind kind; unsigned cleared : 1; double amount; char note[12]; };
struct ledger { struct entry *entries; size_t count; _Atomic int readers; };
struct span { long first, last; };

static const double rates[] = {0.01, 0.025, 0.04};
_Thread_local int last_error;

__attribute__((noinline)) static double effect(struct entry entry, double balance) {
  switch (entry.kind) {
  case DEPOSIT: return entry.amount;
  case FEE: return -entry.amount;
  case INTEREST: return balance * rates[entry.cleared + 1];
  }
  last_error = entry.kind;
  return 0;
}

double balance(struct ledger *ledger, struct span span) {
  double sum = 0;
  ledger->readers++;
  for (long i = span.first; i < span.last; i++)
    if (__builtin_expect(ledger->entries[i].cleared, 1)) sum += effect(ledger->entries[i], sum);
  ledger->readers--;
  return sum;
}

struct entry *duplicate(const struct entry *entry, void (*report)(int)) {
  struct entry *copy = malloc(sizeof *copy);
  if (!copy) goto failed;
  *copy = *entry;
  printf("%s: %f\n", copy->note, copy->amount);
  return copy;
failed:
  report(__builtin_clz(last_error));
  return 0;
}
