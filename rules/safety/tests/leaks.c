#include <stdio.h>
#include <stdlib.h>
#include <string.h>
struct entry { char *key; struct entry *next; };
int busy(void);
void unknown(void *);
char *cache;

int early_return(const char *text) {
  char *copy = strdup(text);  // finding: memory-leak
  if (!copy || busy()) return -1;
  free(copy);
  return 0;
}

void stream(void) {
  FILE *file = fopen("a", "r");  // finding: memory-leak
  if (file && fgetc(file) == 'x') fclose(file);
}

void kept(struct entry *e) {
  cache = malloc(4);
  e->key = malloc(4);
  unknown(malloc(4));
}

void dies(void) {
  char *text = malloc(4);
  if (busy()) exit(1);
  free(text);
}

static struct entry *make(void) {
  struct entry *e = calloc(1, sizeof *e);
  if (!e) return NULL;
  e->key = malloc(8);  // finding: memory-leak
  if (busy()) { free(e); return NULL; }
  return e;
}

static int add(struct entry *head, struct entry *e) {
  if (busy()) return 0;
  head->next = e;
  return 1;
}

void adds(struct entry *head) {
  struct entry *e = make();
  if (e && !add(head, e)) { free(e->key); free(e); }
}

void adds_carelessly(struct entry *head) {
  add(head, make());  // finding: memory-leak
}

static int fetch(char **out) { return (*out = malloc(4)) ? 0 : -1; }

void out_parameter(void) {
  char *first, *second;
  if (fetch(&first)) return;  // finding: memory-leak
  if (fetch(&second)) return;
  free(first);
  free(second);
}

void lost_by_realloc(void) {
  char *text = malloc(4);  // finding: memory-leak
  text = realloc(text, 8);
  free(text);
}

void one_lap(void) {
  char *text = NULL;
  for (int i = 0; i < 1; i++) text = malloc(4);
  free(text);
}

struct link { struct link *next; };
static int append(struct link *list, struct link *item) {
  if (list == item) return 0;
  list->next = item;
  return 1;
}
void new_is_unlike_old(struct link *list) { append(list, malloc(sizeof *list)); }

void carves(char **pages, int count) {
  char *block = malloc(count * 64);
  for (int i = 0; i < count; i++) pages[i] = block + i * 64;
}

int parses(const char *text) {
  char *copy = malloc(8), *end;  // finding: memory-leak
  if (!copy) return 0;
  copy[0] = *text;
  copy[1] = 0;
  strtol(copy, &end, 10);
  if (copy == end) return 0;
  free(copy);
  return 1;
}

struct reader { char *fallback; };
void frees_unless_fallback(struct reader *reader, int own) {
  char *buffer = own ? malloc(8) : reader->fallback;
  if (buffer != reader->fallback) free(buffer);
}
