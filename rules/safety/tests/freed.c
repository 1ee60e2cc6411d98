#include <stdlib.h>
#include <string.h>
struct node { struct node *next; char *name; int count; };
struct hooks { void (*release)(void *); };
int busy(void);

void walks(struct node *list) {
  for (struct node *n = list; n; n = n->next)  // finding: use-after-free
    free(n);
}

void walks_well(struct node *list) {
  while (list) { struct node *next = list->next; free(list->name); free(list); list = next; }
}

static void destroy(struct node *n) { free(n->name); free(n); }
static size_t measure(const char *text) { return strlen(text); }

size_t after_wrapper(struct node *n) {
  char *name = n->name;
  destroy(n);
  return measure(name);  // finding: use-after-free
}

void field_twice(struct node *n) {
  free(n->name);
  destroy(n);  // finding: double-free
}

void field_reset(struct node *n) {
  free(n->name);
  n->name = NULL;
  destroy(n);
}

static int consume(char *text) {
  if (busy()) { free(text); return -1; }
  return 0;
}

void heeds_status(char *text) {
  if (consume(text) == 0) free(text);
}

void ignores_status(char *text) {
  consume(text);
  free(text);  // finding: double-free
}

char grows(char *text) {
  char *larger = realloc(text, 64);
  if (!larger) return text[0];
  char first = text[0];  // finding: use-after-free
  free(larger);
  return first;
}

void set_hooks(struct hooks *h) { h->release = free; }

void through_hook(struct hooks *h, char *text) {
  h->release(text);
  h->release(text);  // finding: double-free
}

void elements(char **all, int n) {
  for (int i = 0; i < n; i++) free(all[i]);
}

static void drop(struct node *n) { if (--n->count == 0) free(n); }

int counted(struct node *n) {
  drop(n);
  return n->count;
}

static void clear(struct node *list) {
  while (list) { struct node *next = list->next; free(list); list = next; }
}

void clears_twice(struct node *list) {
  clear(list);
  clear(list);  // finding: use-after-free
}

static void dispose(char *text, int mode) {
  switch (mode) { case 1: case 2: free(text); break; case 5: free(text); }
}
static void finish(char *text, int mode) { dispose(text, mode); }

void modes(char *text) {
  finish(text, 3);
  finish(text, 2);
  finish(text, 4);
  finish(text, 5);  // finding: double-free
}

static void *grow_with_header(long *block, size_t size) {
  block = realloc(block - 1, size + sizeof *block);
  return block ? block + 1 : 0;
}
void *grow_or_drop(void *block, size_t size) {
  void *grown = grow_with_header(block, size);
  if (!grown) free((long *)block - 1);
  return grown;
}

struct shelf { int count; struct slot { char *name; } *slots; };
void clear_shelf(struct shelf *shelf) {
  for (int i = 0; i < shelf->count; i++) {
    struct slot *slot = &shelf->slots[i];
    free(slot->name);
  }
}

static void adopt(char *text, int failed, void (*destroy)(void *)) {
  if (failed) destroy(text);
}
void hands_over(char *text, int failed) { adopt(text, failed, free); }
char lends(char *text, int failed) {
  adopt(text, failed, 0);
  return *text;
}

void chosen_twice(char *text, int first, int second) {
  void (*finish)(void *) = free;
  if (first) {
    if (second) finish = 0;
  } else {
    finish = 0;
  }
  if (finish) finish(text);
}
