#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int *kept;
void unknown(int *);

int sum(int *items, int count) { int total = 0; while (count--) total += *items++; return total; }
void clear(int *items, int count) { while (count--) *items++ = 0; }
void copy(char *to, char *from, size_t size) { memcpy(to, from, size); }
size_t measure(char *text, char *other) { char *alias = text; return strlen(alias) + strcmp(text, other); }
void keep(int *item, int *unused) { kept = item; }
int *give_back(int *item) { return item + 1; }
void pass_on(int *item) { unknown(item); }
void choose(int which, int *a, int *b, int *c) { int *chosen = b; if (which) chosen = a; *chosen = *c; }
int update(int *counter, int *step) { return __atomic_fetch_add(counter, *step, __ATOMIC_SEQ_CST); }
long parse(char *text, char **end) { return strtol(text, end, 10); }
void show(char *text, FILE *file) { fputs(text, file); }
long as_number(int *item) { return (long)item; }
