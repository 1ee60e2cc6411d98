// flags: --target=x86_64-linux-gnu
// rule: padding.min_saving(4).

struct loose {  // finding: struct-padding: 'loose' takes 24 bytes, and would take 16 in another order
  char first;   // related: put 'first' at offset 8
  double wide;  // related: put 'wide' at offset 0
  char last;    // related: put 'last' at offset 9
} loose;

struct tight { double wide; char first, last; } tight;
struct slight { char first; short wide; char last; } slight;

_Static_assert(sizeof loose == 24 && sizeof tight == 16 && sizeof slight == 6, "the compiler agrees");
