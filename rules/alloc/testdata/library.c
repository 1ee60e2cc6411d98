// Pointers that pass through allocator wrappers, small functions and the C library.
#define _GNU_SOURCE
#include <getopt.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define APART __attribute__((noinline)) static

int a, b, c, d, e, f;
volatile int sink, turns = 2;

struct header { struct header *previous; size_t size; };
static struct header *newest;

APART void *take(size_t size) {
  struct header *block = malloc(sizeof *block + size);
  *block = (struct header){newest, size};
  newest = block;
  return block + 1;
}

APART void *resize(void *old, size_t size) {
  struct header *block = realloc((struct header *)old - 1, sizeof *block + size);
  block->size = size;
  newest = block;
  return block + 1;
}

struct vector { int **items; size_t length; };

APART int **append(struct vector *vector) {
  int **items = realloc(vector->items, ++vector->length * sizeof *items);
  vector->items = items;
  return items;
}

void *(*volatile allocate)(size_t) = take;
void *(*volatile reallocate)(void *, size_t) = realloc;

APART void wrappers(void) {
  int **one = take(8), **other = allocate(8);
  *one = &a, *other = &b;
  **one = 1, **other = 2;
  **(int **)(newest + 1) = 3;
  sink = newest->previous->size;
  int **grown = resize(other, 4096);
  **grown = 4;

  struct vector vector = {0};
  append(&vector)[0] = &c;
  for (int turn = 0; turn < 100 * turns; turn++) *append(&vector)[0] = 5;
  int **moved = reallocate(vector.items, 1 << 16);
  *moved[0] = 6;
}

struct box { int *first, *second; };
APART void put(struct box *box, int *first, int *second) { box->first = first, box->second = second; }
APART int *second(struct box *box) { return box->second; }
APART void swap(int **left, int **right) { int *kept = *left; *left = *right, *right = kept; }

int *current, **volatile somewhere = &current;

static void handle(int number) { current = &d; }

APART void order(void) {
  struct box one, other;
  put(&one, &a, &b), put(&other, &c, &d);
  *second(&one) = 1, *second(&other) = 2;
  for (int turn = 0; turn < turns; turn++) {
    swap(&one.first, &other.second);
    *one.first = 3, *other.second = 4;
  }
  current = &a;
  *somewhere = &e;
  *current = 5;
  current = &f;
  swap(&current, turns ? &one.second : &current);
  *current = 6, *one.second = 7;
  signal(SIGUSR1, handle);
  current = &a;
  raise(SIGUSR1);
  *current = 8;
}

APART void text(void) {
  char words[] = "one two", fields[] = "x,y", pairs[] = "k=v", folder[4096], *rest = fields, *place;
  sink = *strtok(words, " ");
  sink = *strtok(0, " ");
  sink = *strsep(&rest, ",");
  sink = *rest;
  sink = *strtok_r(pairs, "=", &place);
  sink = *strtok_r(0, "=", &place);
  sink = *getcwd(folder, sizeof folder);
  sink = *getcwd(0, 0);

  char *line = malloc(4);
  size_t room = 4;
  FILE *file = tmpfile();
  fputs("a\nlonger than the room for it\n", file), rewind(file);
  while (getline(&line, &room, file) > 0) sink = line[1];
}

APART void options(void) {
  char name[] = "program", operand[] = "file", option[] = "-ovalue", *arguments[] = {name, operand, option, 0};
  while (getopt(3, arguments, "o:") == 'o') sink = *optarg;
  sink = *arguments[1];
}

static void *work(void *given) { return turns ? given : &b; }

APART void system_memory(void) {
  int **mapped = mmap(0, 4096, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  *mapped = &a;
  mapped = mremap(mapped, 4096, 1 << 20, MREMAP_MAYMOVE);
  **mapped = 1;

  pthread_t thread;
  void *result;
  pthread_create(&thread, 0, work, &c);
  pthread_join(thread, &result);
  *(int *)result = 2;
}

int main(void) { wrappers(), order(), text(), options(), system_memory(); }
