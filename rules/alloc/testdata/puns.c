// Legal ways to see one piece of memory under two types. With -DLOOSE and -fno-strict-aliasing, there are more.
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define APART __attribute__((noinline))

struct header { int flags, count; };
struct value { int kind; union { long number; double real; int *pointer; } as; };
struct boxed { int kind; union { long number; struct header header; } as; };
struct leaf { long weight; };
struct pair { int kind; long rest; };
union either { struct pair pair; struct { long padding; struct leaf leaf; } tree; };
union bits { float real; uint32_t word; unsigned char bytes[4]; };
struct derived { struct header header; int *extra; };
struct arena { size_t used; char room[]; };

int target, other;

APART uint32_t by_union(union bits *a, union bits *b) { a->real = 1; b->bytes[0] = 1; return b->word; }
APART int by_bytes(struct value *a, unsigned char *b) { a->kind = 1, a->as.real = 2; return b[0] + b[9]; }
APART long by_copy(double *a, void *b) { long bits; *a = 3; memcpy(&bits, b, sizeof bits); return bits; }
APART long by_member(struct value *a, long *b) { a->kind = 1, a->as.number = 4; return *b; }
APART double by_other_member(struct value *a, struct value *b) { a->kind = 1, a->as.number = 5; return b->kind + b->as.real; }
APART int by_inner_struct(struct boxed *a, struct header *b) { a->kind = 1, a->as.header.count = 6, a->as.header.flags = 0; return b->count; }
APART long by_turns(struct pair *a, struct leaf *b) { a->kind = 1, ((union either *)a)->tree.leaf.weight = 7; return b->weight; }
APART int by_first_field(struct derived *a, struct header *b, int *c) { a->header.flags = 8, a->header.count = 9; return b->count + *c; }
APART int by_assignment(struct value *a, struct value *b, struct value *c) { *a = *b; return c->kind + *c->as.pointer; }
APART int by_arena(struct arena *a, struct header *b) { b->count = 10, a->used = 8; return a->room[4]; }

APART int address_in_bytes(int **from, int **to) {
  for (size_t i = 0; i < sizeof *from; i++) ((unsigned char *)to)[i] = ((unsigned char *)from)[i];
  return **to + **from;
}

APART int address_as_real(struct value *a, struct value *b, int *c) {
  b->as.real = a->as.real, *c = 11;
  return *b->as.pointer;
}

APART int address_in_halves(int **from, int **to, int *c) {
  uint32_t halves[2];
  memcpy(halves, from, sizeof halves);
  static volatile uint32_t low, high;
  low = halves[0], high = halves[1];
  uint32_t again[] = {low, high};
  memcpy(to, again, sizeof again);
  *c = 12;
  return **to;
}

#ifdef LOOSE
APART int by_cast(float *a, int *b, short *c) { *a = 13; return *b + c[1]; }
APART int by_other_struct(struct value *a, struct header *b) { a->kind = 1, a->as.number = 14; return b->count; }
APART int address_by_cast(uint32_t *from, uint32_t *to, int *c) { to[0] = from[0], to[1] = from[1], *c = 15; return **(int **)to; }
#endif

int main(void) {
  union bits bits;
  struct value value, copy;
  struct boxed boxed;
  union either either;
  struct derived derived;
  struct arena *arena = malloc(64);
  double real;
  int *first = &target, *second = &other, *third = &other;
  volatile double sum = by_union(&bits, &bits) + by_bytes(&value, (unsigned char *)&value) + by_copy(&real, &real);
  sum += by_member(&value, &value.as.number) + by_other_member(&value, &value) + by_inner_struct(&boxed, &boxed.as.header);
  sum += by_turns(&either.pair, &either.tree.leaf) + by_first_field(&derived, &derived.header, &derived.header.flags);
  sum += by_arena(arena, (struct header *)arena->room);
  value.as.pointer = &target;
  sum += address_as_real(&value, &copy, &target);
  sum += by_assignment(&copy, &value, &copy) + address_in_bytes(&first, &second) + address_in_halves(&first, &third, &target);
#ifdef LOOSE
  int *fourth = &other;
  sum += by_cast((float *)&real, (int *)&real, (short *)&real) + by_other_struct(&value, (struct header *)&value.as);
  sum += address_by_cast((uint32_t *)&first, (uint32_t *)&fourth, &target);
#endif
  free(arena);
}
