#include <stdio.h>
#include <stdlib.h>
#include <string.h>
struct item { int size; };
int busy(void);

static struct item *make(void) {
  struct item *i = malloc(sizeof *i);
  if (!i) return NULL;
  i->size = 0;
  return i;
}

static void *must(size_t size) {
  void *block = malloc(size);
  if (!block) abort();
  return block;
}

struct item *unchecked(void) {
  struct item *i = make();
  i->size = 1;  // finding: null-dereference: if an allocation fails
  return i;
}

char *checked_within(void) { return strcpy(must(4), "abc"); }

int tested(struct item *i) {
  if (!i) puts("none");
  return i->size;  // finding: null-dereference: may be null
}

int on_one_way(struct item *other) {
  struct item *i = NULL;
  if (busy()) i = other;
  return i->size;  // finding: null-dereference: may be null
}

int on_the_same_way(struct item *other, int wanted) {
  struct item *i = NULL;
  if (wanted) i = other;
  return wanted ? i->size : 0;
}

static int size_of(struct item *i, int present) { return present ? i->size : 0; }

int passes(void) {
  size_of(NULL, 0);
  return size_of(NULL, 1);  // finding: null-dereference
}

long allowed(const char *text) {
  char **end = NULL;
  return strtol(text, end, 10);
}

int always(void) {
  struct item *i = NULL;
  return i->size;  // finding: null-dereference: is null
}

static struct item *find(struct item *all, int size) {
  for (int i = 0; i < 4; i++) if (all[i].size == size) return &all[i];
  return NULL;
}

int small(struct item *all) { if (find(all, 1)) return busy(); return 0; }
void grow(struct item *all) { struct item *i = find(all, 2); if (i) i->size++; }
int trusting(struct item *all) { return find(all, 3)->size; }  // finding: null-dereference

struct pool { struct block { struct block *next; } *spare; struct item *cached; int failed; };

static void *take(struct pool *p) {
  struct block *b = p->spare;
  if (b) { p->spare = b->next; return b; }
  b = p->failed ? NULL : malloc(16);
  if (!b) p->failed = 1;
  return b;
}

static struct item *cached(struct pool *p) {
  if (!p->cached) p->cached = take(p);
  return p->cached;
}

int knows_it_exists(struct pool *p) { return cached(p)->size; }

void pooled(struct pool *p) {
  p->cached = take(p);
  p->cached->size = 1;  // finding: null-dereference: if an allocation fails
}

void tests_the_last(struct pool *p, struct item **out) {
  out[0] = take(p);
  struct item *last = out[1] = take(p);
  if (last) out[0]->size = 1;
}

void tests_the_flag(struct pool *p) {
  struct item *first = p->cached = take(p);
  if (!p->failed) first->size = 1;
}

struct text { char *bytes; int size; };

static char *room(struct text *t) {
  t->bytes = realloc(t->bytes, t->size + 16);
  return t->bytes + t->size;  // finding: null-dereference: if an allocation fails
}
void appends(struct text *t) { char *end = room(t); if (end) *end = 0; }

static void prepare(struct text *t) { t->size = 0; t->bytes = malloc(16); }
void tests_the_field(struct text *t) { prepare(t); if (t->bytes) t->bytes[0] = 0; }

struct stream { int size; char *in; };
static void open_stream(struct stream *s) { s->in = malloc(16); }
void trusts_the_field(struct stream *s) {
  open_stream(s);
  s->in[0] = 0;  // finding: null-dereference: if an allocation fails
}
