// Correct code that looks like an overflow.
// rule: overflow(Access) :- finding("buffer-overflow", Access, _).
// query: overflow(Access)
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
void use(const void *);
int more(void);
int table[10];

struct message { int length; char data[1]; };
void struct_hack(int n) {
  struct message *m = malloc(sizeof *m + n);
  for (int i = 0; i < n; i++) m->data[i] = 0;
  use(m);
}

void searches(void) {
  int i, found = -1;
  for (i = 0; i < 10; i++) if (more()) break;
  if (i != 10) table[i] = 0;
  for (i = 0; i < 10; i++) if (more()) found = i;
  if (found >= 0) table[found] = 0;
}

void neighbours(void) {
  for (unsigned i = 10; i-- > 0;) table[i] = table[(i + 1) % 10];
  for (int i = 0; i < 10; i++) table[i] = i < 9 ? table[i + 1] : 0;
  for (int i = 0; i < 10; i++) if (i & 1) table[i - 1] = 0;
}

void small_or_large(size_t n) {
  char small[16], *p = n <= sizeof small ? small : malloc(n);
  use(memset(p, 0, n));
}

void digits(unsigned number) {
  char text[12], *p = text + sizeof text;
  *--p = 0;
  do *--p = '0' + number % 10; while (number /= 10);
  use(p);
}

void truncates(const char *from) {
  char text[16], word[6] = "a bcd", first[2], *space = strchr(word, ' ');
  size_t n = strlen(from);
  if (n >= sizeof text) n = sizeof text - 1;
  memcpy(text, from, n), text[n] = 0;
  if (space) *space = 0;
  use(text), use(strcpy(first, word));
}

void fills(void) {
  char bytes[10];
  ssize_t got;
  for (size_t at = 0; at < sizeof bytes && (got = read(0, bytes + at, sizeof bytes - at)) > 0;) at += got;
  use(bytes);
}

static void die(void) { exit(1); }
static void fail(const char *why) { puts(why), die(); }
void leaves_first(char *word) {
  int n = atoi(word);
  if (n < 0 || n >= 10) fail("out of range");
  table[n] = 0;
}

static int valid(int i) { return i >= 0 && i < 10; }
void checked_input(char **words) {
  int a = atoi(words[0]), b = atoi(words[1]), c = atoi(words[2]), d = atoi(words[3]);
  if (valid(a)) table[a] = 0;
  assert(b >= 0 && b < 10);
  table[b] = 0;
  table[c < 0 ? 0 : c > 9 ? 9 : c] = 0;
  if (d == 3 || d == 4) table[d] = 0;
  table[(int)(10.0 * rand() / (RAND_MAX + 1.0))] = 0;
}

// As constants, these bytes are negative.
char by_byte[256];
struct cursor { unsigned char at; };
static void clear(unsigned char at) { by_byte[at] = 0; }
static void forward(unsigned char at) { clear(at); }
void high_bytes(struct cursor *cursor) {
  unsigned char at = 200;
  for (int i = 0; i < 300; i++) by_byte[at++] = 0;
  forward(201);
  cursor->at = 202;
  by_byte[cursor->at] = 0;
}

void remainder_within_one_round(unsigned i) {
  if (i < 10) table[(i + 16) % 16] = 0;
}

void fill_from(int at, int count) {
  for (int i = 0; i < count; i++) table[at + i] = 0;
}
void fills_nothing(void) {
  fill_from(-1, 0);
  fill_from(12, 0);
  fill_from(2, 8);
}

void copied_through_union(void) {
  union { int in, out; } box;
  box.in = 10;
  int index = box.out;
  if (index >= 0 && index < 10) table[index] = 0;
}

int counter(int kind) {
  switch (kind) {
    case 4: case 5: case 6: return table[kind - 4];
    default: return 0;
  }
}
int other_counter(void) { return counter(40); }
