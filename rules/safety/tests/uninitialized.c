#include <stdlib.h>
#include <string.h>
struct pair { int left, right; };
struct bits { unsigned low : 1, high : 1; };
int busy(void);
void fill(void *);

int on_one_way(void) {
  int result;
  if (busy()) result = 1;
  return result;  // finding: uninitialized-read: 'result'
}

int on_the_same_way(int wanted) {
  int result;
  if (wanted) result = 1;
  return wanted ? result : 0;
}

static int left_of(struct pair *p) { return p->left; }

int in_a_callee(void) {
  struct pair p;
  return left_of(&p);  // finding: uninitialized-read: nothing has been written
}

int filled(void) {
  struct pair p;
  struct bits b;
  fill(&p);
  b.low = 1;
  return p.left + b.low;
}

int one_field(void) {
  struct pair p;
  p.left = 1;
  return p.left + p.right;  // finding: uninitialized-read: offset 4
}

int half(void) {
  int all[8], sum = 0;
  for (int i = 0; i < 4; i++) all[i] = i;
  for (int i = 0; i < 8; i++) sum += all[i];  // finding: uninitialized-read: offset 28
  return sum;
}

int as_many(int n) {
  int all[8], sum = 0;
  for (int i = 0; i < n; i++) all[i] = i;
  for (int i = 0; i != n; i++) sum += all[i];
  return sum;
}

size_t heap(void) {
  char *text = malloc(8);
  size_t length = text ? strlen(text) : 0;  // finding: uninitialized-read
  free(text);
  return length;
}
