// Moves addresses in every way that C allows. Volatile switches keep the optimiser from
// knowing which way a run takes.

#include <setjmp.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define APART static __attribute__((noinline))

static volatile int zero = 0, one = 1, three = 3;
static volatile long sink;

// Each case has globals of its own, so that no case's escapes hide another's fault.
#define TARGETS static int a[4], b[4]
#define TOUCH(pointer) (*(volatile int *)(pointer) += 1)

struct pair { int *first; long gap; int *second; };
struct big { int *head; long filler[80]; int *tail; };

APART void fields(void) {
  TARGETS;
  struct { int *before; int *slots[4]; int *after; } s = {a, {0}, a + 1};
  for (int i = 0; i < three + 1; i++) s.slots[i] = b + i;
  int **end = &s.slots[three + 1];
  TOUCH(s.before), TOUCH(s.slots[one]), TOUCH(end[-1]), TOUCH(s.after);
  struct pair p = {a, 0, b};
  int **volatile inner = &p.second;
  TOUCH(((struct pair *)((char *)inner - offsetof(struct pair, second)))->first);
}

APART int *first_of(struct pair *p) { return p->first; }
APART int *second_of(struct pair *p) { return p->second; }
static const struct { const char *name; int *(*pick)(struct pair *); } pickers[] = {{"first", first_of}, {"second", second_of}};

APART void function_pointers(void) {
  TARGETS;
  struct pair p = {a, 0, b};
  for (int i = 0; i <= one; i++) TOUCH(pickers[i].pick(&p)), sink += *pickers[i].name;
  void *(*volatile get)(size_t) = malloc;
  void *(*volatile grow)(void *, size_t) = realloc;
  int **cell = get(sizeof *cell);
  *cell = a + 2;
  cell = grow(cell, 4096);
  TOUCH(*cell);
  free(cell);
}

APART void touch_list(int count, va_list list) {
  while (count--) TOUCH(va_arg(list, int *));
}

APART void touch_all(int count, ...) {
  va_list list, again;
  va_start(list, count);
  va_copy(again, list);
  touch_list(count, again);
  va_end(again);
  va_end(list);
}

APART void touch_pair(int unused, ...) {
  va_list list;
  va_start(list, unused);
  TOUCH(va_arg(list, struct pair).second);
  va_end(list);
}

APART struct pair swapped(struct pair p) {
  int *volatile *first = &p.first;
  return (struct pair){p.second, 0, *first};
}

struct two { int *x, *y; };
APART struct two in_registers(struct two t) { return (struct two){t.y, t.x}; }

APART void arguments(void) {
  TARGETS;
  static int c[4], d[4], e[4];
  int local = 0;
  touch_all(8, a, a, a, a, a, a, &local, b + 3);
  touch_pair(0, (struct pair){0, 0, c});
  TOUCH(swapped((struct pair){d, 0, e}).first);
  TOUCH(in_registers((struct two){d + one, e + one}).y);
}

APART void copy_bytes(void *to, const void *from, size_t n) {
  for (size_t i = 0; i < n; i++) ((volatile char *)to)[i] = ((const char *)from)[i];
}

APART void copies(void) {
  TARGETS;
  static int c[4], d[4], e[4], f[4];
  struct pair from = {a, 0, b}, *volatile source = &from, to;
  memcpy(&to, source, sizeof to);
  TOUCH(((struct pair *volatile){&to})->second);
  int *row[5] = {c, 0, 0, 0, 0};
  for (int i = 0; i < three; i++) memmove(row + 1, row, (three + 1) * sizeof *row);
  TOUCH(row[three]);
  struct big large = {0, {0}, d}, *volatile large_source = &large, copy = *large_source;
  TOUCH(((struct big *volatile){&copy})->tail);
  int *original = e, *bytewise;
  copy_bytes(&bytewise, &original, sizeof original);
  TOUCH(bytewise);
  struct __attribute__((packed)) { char tag; int *pointer; } packed = {1, f}, *volatile odd = &packed;
  int *unpacked;
  memcpy(&unpacked, (char *)odd + 1, sizeof unpacked);
  TOUCH(unpacked);
}

APART void integers(void) {
  TARGETS;
  static int c[4], d[4], e[4], f[4], g[4], h[4], i[4];
  volatile uintptr_t tagged = (uintptr_t)a | 1;
  TOUCH(tagged & ~(uintptr_t)3);
  volatile uintptr_t both = (uintptr_t)b ^ (uintptr_t)c;
  TOUCH(both ^ (uintptr_t)b);
  volatile uintptr_t distance = (uintptr_t)d - (uintptr_t)e;
  TOUCH((uintptr_t)e + distance), TOUCH((uintptr_t)d - distance);
  volatile uint32_t low = (uintptr_t)f, high = (uint64_t)(uintptr_t)f >> 32;
  TOUCH((uintptr_t)((uint64_t)high << 32 | low));
  volatile double number = (double)(uintptr_t)g;
  TOUCH((uintptr_t)number);
  volatile uintptr_t moved = (uintptr_t)h + 8;
  TOUCH(moved - 4);
  char text[32];
  snprintf(text, sizeof text, "%llu", (unsigned long long)(uintptr_t)i);
  TOUCH((uintptr_t)strtoull(text, 0, 10));
}

APART void unions(void) {
  TARGETS;
  volatile union { int *pointer; double number; uint64_t bits; uint32_t halves[2]; } u, v, w;
  u.pointer = a;
  v.number = u.number;
  TOUCH(v.pointer);
  u.bits = (uintptr_t)b;
  w.halves[0] = u.halves[0], w.halves[1] = u.halves[1];
  TOUCH(w.pointer);
}

struct node { struct node *next; int *item; };
struct flexible { long count; int *items[1]; };

APART void heap(void) {
  TARGETS;
  static int c[4], d[4];
  int **vector = 0;
  for (int n = 1; n < three * 20; n++) {
    vector = realloc(vector, n * sizeof *vector);
    vector[n - 1] = n & 1 ? a : b;
  }
  int **moved = realloc(vector, 1 << 16);
  TOUCH(moved[zero]), TOUCH(moved[one]);
  free(moved);
  struct node *list = 0;
  for (int n = 0; n < three; n++) {
    struct node *node = calloc(1, sizeof *node);
    *node = (struct node){list, c + n};
    list = node;
  }
  for (; list; list = list->next) TOUCH(list->item);
  struct flexible *flexible = malloc(sizeof *flexible + 4 * sizeof(int *));
  flexible->items[three] = d;
  TOUCH(((int *volatile *)flexible)[4]);
  void *aligned;
  if (!posix_memalign(&aligned, 64, 64)) *(volatile int *)aligned = 1;
  int *sized[three];
  sized[one] = c;
  TOUCH(((int *volatile *)sized)[one]);
}

APART void atomics(void) {
  TARGETS;
  static int c[4];
  static _Atomic(int *) shared;
  atomic_store(&shared, a);
  TOUCH(atomic_exchange(&shared, b));
  int *expected = 0;
  atomic_compare_exchange_strong(&shared, &expected, c);
  TOUCH(expected);
  atomic_compare_exchange_strong(&shared, &expected, c);
  atomic_fetch_add(&shared, 2);
  TOUCH(atomic_load(&shared));
}

APART int by_item(const void *x, const void *y) { return **(int *const *)x - **(int *const *)y; }
static jmp_buf escape;
static _Thread_local int *per_thread;
static struct ring { struct ring *next; int value; } ring[2] = {{&ring[1], 1}, {&ring[0], 2}};

APART void library(void) {
  static int a[1] = {2}, b[1] = {1}, c[4];
  int *items[] = {a, b};
  qsort(items, 2, sizeof *items, by_item);
  TOUCH(items[0]);
  char text[] = "12 monkeys", *end;
  strtol(text, &end, 10);
  sink += *end;
  char word[] = "key=value";
  word[0] += zero;
  sink += *(volatile char *)strchr(word, '=');
  sink += *strerror(one);
  per_thread = c;
  if (!setjmp(escape)) longjmp(escape, 1);
  TOUCH(per_thread);
  for (struct ring *r = ring; r->value < 9; r = r->next) r->value += three;
}

APART void advance(char **cursor) { *(*cursor)++ = 1; }

APART void cursors(void) {
  char buffer[40], *cursor = buffer;
  while (cursor < buffer + three * 13) advance(&cursor);
  while (cursor > buffer) sink += *--cursor;
}

int main(void) {
  fields(), function_pointers(), arguments(), copies(), integers(), unions(), heap(), atomics(), library(), cursors();
  return 0;
}
