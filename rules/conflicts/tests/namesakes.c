// flags: --target=msp430
// finding: none

// This is not the function of POSIX.
__attribute__((noinline)) static unsigned write(char **cell) { return (unsigned)*cell; }
char first(char **cell) { return *(char *)write(cell); }

// The int that remquo writes has two bytes here.
double remquo(double, double, int *);
struct division { int quotient; char *label; };
char divide(struct division *result, double by) {
  remquo(1, by, &result->quotient);
  return result->label[0];
}
