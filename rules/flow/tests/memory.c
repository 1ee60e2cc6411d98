// rule: flow.source(/test, Call) :- flow.calls(Call, "input").
// rule: flow.source_memory(/test, Call, Buffer) :- flow.argument(Call, "fill", 0, Buffer).
// rule: flow.sink(/test, Call, Value) :- :list:member(Name, ["use", "use_text"]), flow.argument(Call, Name, 0, Value).
// rule: finding("reached", Inst, "") :- flow.reaches(/test, _, Inst).
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int input(void);
void fill(char *buffer);
void use(long value);
void use_text(const char *text);
int coin(void);

struct pair { int first, second; };
struct job { char name[32]; char command[32]; int priority; };

void arithmetic(void) {
  int n = input();
  use(n * 2 + 1);  // finding: reached
  use(n > 3);
  n = coin();
  use(n);
}

void dead_branch(void) {
  int n = coin(), never = 0;
  if (never) n = input();
  use(n);
}

void fields(struct pair *pair) {
  pair->first = input();
  use(pair->first);  // finding: reached
  use(pair->second);
}

void order(int *cell) {
  use(*cell);
  *cell = input();
  use(*cell);  // finding: reached
  *cell = 0;
  use(*cell);
}

void overwritten_on_both_branches(int *cell) {
  *cell = input();
  if (coin()) *cell = 1; else *cell = coin();
  use(*cell);
}

void overwritten_on_one_branch(int *cell) {
  *cell = input();
  if (coin()) *cell = 1;
  use(*cell);  // finding: reached
}

void next_iteration(int *cell) {
  while (coin()) {
    use(*cell);  // finding: reached
    *cell = input();
  }
}

void new_object_each_iteration(void) {
  while (coin()) {
    char *text = calloc(8, 1);
    use_text(text);
    fill(text);
  }
}

void elements(struct pair *pairs, int i, int j) {
  pairs[i].first = input();
  use(pairs[j].first);  // finding: reached
  use(pairs[3].first);  // finding: reached
  use(pairs[j].second);
}

void struct_copy(struct job *from, struct job *to) {
  from->priority = input();
  *to = *from;
  use(to->priority);  // finding: reached
  use(to->name[0]);
}

void strings(void) {
  char line[64], copy[64], command[80];
  fill(line);
  strcpy(copy, line + 2);
  snprintf(command, sizeof command, "ls %s", copy);
  use_text(command);  // finding: reached
  use(atoi(copy));    // finding: reached
  use(strlen(copy));
  strcpy(command, "ls");
  use_text(command);
  use_text(strdup(line));  // finding: reached
}

void string_in_a_field(struct job *job) {
  char line[32];
  fill(line);
  strcpy(job->name, line);
  use_text(job->command);
  use(job->priority);
  use_text(job->name);  // finding: reached
}

void byte_by_byte(char *to) {
  char line[32];
  fill(line);
  char *out = to;
  for (const char *in = line; *in; in++) *out++ = *in;
  use_text(to);  // finding: reached
}

void one_field_of_a_filled_struct(void) {
  struct pair pair;
  fill((char *)&pair);
  pair.first = coin();
  use(pair.first);
  use(pair.second);  // finding: reached
}

void resized(void) {
  char *text = malloc(8);
  fill(text);
  use_text(realloc(text, 16));  // finding: reached
}

struct node { struct node *next; int key, value; };

void list(void) {
  struct node *head = 0;
  while (coin()) {
    struct node *node = malloc(sizeof *node);
    node->next = head;
    node->key = coin();
    node->value = input();
    head = node;
  }
  for (struct node *node = head; node; node = node->next) {
    use(node->key);
    use(node->value);  // finding: reached
  }
}
