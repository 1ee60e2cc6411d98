// Indices and lengths that loops, tests and callers take too far, each beside its correct twin.
#include <stdlib.h>
#include <string.h>
void use(void *);
int more(void);
int table[10];

void loop(void) {
  for (int i = 0; i <= 10; i++) table[i] = 0;  // finding: buffer-overflow: write goes 4 bytes past the end of 'table'
  for (int i = 0; i < 10; i++) table[i] = 0;
  for (int i = 10; i > 0; i--) table[i] = 0;  // finding: buffer-overflow: 4 bytes past the end
  for (int i = 9; i >= 0; i--) table[i] = table[i - 1];  // finding: buffer-overflow: read goes 4 bytes before the start
  for (int i = 0; i < 10; i++) if (i != 0) table[i - 1] = 0;
  for (int i = 0; i < 100; i++) if (i < 10) table[i] = 0;
  for (int i = 0; i <= 10; i++) if (i != 10) table[i] = 0;
  for (int i = 0; i < 10; i += 3) table[i] = 0;
  for (int i = 0, j = 0; i < 6; i++, j += 2) table[j] = 0;  // finding: buffer-overflow: 4 bytes past
  for (int i = 0; i < 10; i++) for (int j = 0; j < 10 - i; j++) table[i + j] = 0;
  for (int i = 0; i < 4; i++) for (int j = 0; j < 3; j++) table[i * 3 + j] = 0;  // finding: buffer-overflow: 8 bytes past
  for (int i = 0; i <= 10 && more(); i++) table[i] = 0;  // finding: buffer-overflow: can go 4 bytes past
  for (int i = 0; i < 1000 && table[i]; i++) more();
}

void walk(void) {
  for (int *p = table; p <= table + 10; p++) *p = 0;  // finding: buffer-overflow: 4 bytes past
  for (int *p = table; p != table + 10; p++) *p = 0;
  int *q = table, n = 11;
  while (n--) *q++ = 0;  // finding: buffer-overflow: 4 bytes past
  int i = 0;
  do table[i] = 0; while (++i < 10);
  table[i] = 0;  // finding: buffer-overflow: 4 bytes past
}

void symbolic(int n) {
  int *p = calloc(n, sizeof *p);
  if (!p) return;
  for (int i = 0; i < n; i++) p[i] = p[n - 1 - i];
  for (int i = 0; i <= n; i++) p[i] = 0;  // finding: buffer-overflow: 4 bytes past the end of the allocation
  memset(p, 0, (n + 1) * sizeof *p);  // finding: buffer-overflow: 4 bytes past
  free(p);
  char stack[n];
  stack[n] = 0;  // finding: buffer-overflow: 1 byte past the end of 'stack'
}

void grid(int count, int width, int height) {
  int *numbers = malloc(count);
  char *cells = malloc(width * height);
  if (!numbers || !cells) abort();
  for (int i = 0; i < count; i++) numbers[i] = 0;  // finding: buffer-overflow: past the end of the allocation
  for (int i = 0; i <= width * height; i++) cells[i] = 0;  // finding: buffer-overflow: 1 byte past
  use(numbers), use(cells);
}

void guards(int i, unsigned j, const char *from, size_t at, size_t n) {
  char bytes[16];
  if (i >= 0 && i <= 10) table[i] = 1;  // finding: buffer-overflow: can go 4 bytes past
  if (j < 10) table[j] = 1;
  if (j >= 10) table[j] = 1;  // finding: buffer-overflow: goes 4 bytes past
  table[j % 11] = 1;  // finding: buffer-overflow: can go 4 bytes past
  if (at + n <= 16) memcpy(bytes + at, from, n);
  if (at + n <= 17) memcpy(bytes + at, from, n);  // finding: buffer-overflow: can go 1 byte past the end of 'bytes'
  if (n <= 32) memcpy(bytes, from, n);  // finding: buffer-overflow: can go 16 bytes past
  use(bytes);
}

static void die(void) { exit(1); }
void leaves_too_late(int i) {
  if (i < 0 || i > 10) die();
  table[i] = 1;  // finding: buffer-overflow: can go 4 bytes past
}

struct queue { int count; int items[8]; char name[4]; void *next; char tail[2]; };

void fields(struct queue *q, const char *from) {
  if (q->count < 8) q->items[q->count++] = 1;
  if (q->count <= 8) q->items[q->count++] = 1;  // finding: buffer-overflow: can go 4 bytes past the end of an array in a struct
  memcpy(q->name, from, 12);  // finding: buffer-overflow: 8 bytes past the end of an array in a struct
  memcpy(q->tail, from, 100);
  memset(q, 0, sizeof *q);
}

void clear(int *p, int n) {
  for (int i = 0; i < n; i++) p[i] = 0;  // finding: buffer-overflow: 4 bytes past the end of 'small'
}
void careful(int *p, int n) { if (n > 9) p[9] = 0; }
void *checked_malloc(size_t n) { void *p = malloc(n); if (!p) abort(); return p; }

void callers(int n) {
  int small[2], large[100];
  clear(small, 2), clear(large, 100), careful(small, 2);
  clear(small, 3);
  char *p = checked_malloc(n);
  p[n] = 0;  // finding: buffer-overflow: 1 byte past
  free(p);
}

void choices(int wide, const char *from) {
  char small[4], large[64], *p = small;
  size_t n = 4;
  if (wide) p = large, n = 64;
  memcpy(p, from, n);
  if (wide) p[63] = 0;
  memcpy(wide ? large : small, from, wide ? 64 : 4);
  memcpy(p, from, 8);  // finding: buffer-overflow: 4 bytes past the end of 'small'
  use(p);
}

static char *shared;
static void fill_shared(void) { memset(shared, 0, 9); }  // finding: buffer-overflow: 1 byte past the end of 'through_memory.held'
void through_memory(void) {
  static char held[8];
  shared = held;
  fill_shared();
}

int square[8][8];
void triangle(void) {
  for (int i = 7; i >= 0; i--) for (int j = i + 1; j < 8; j++) square[i][j] = square[i + 1][j - 1];
  for (int i = 0; i < 8; i++) for (int j = i + 1; j < 8; j++) square[i + 1][j] = 0;
  for (int i = 0; i < 8; i++) for (int j = i; j < 8; j++) square[i + 1][j] = 0;  // finding: buffer-overflow: 32 bytes past
}
