// rule: flow.source(/test, Call) :- flow.calls(Call, "input").
// rule: flow.sink(/test, Call, Value) :- flow.argument(Call, "use", 0, Value).
// rule: finding("reached", Inst, "") :- flow.reaches(/test, _, Inst).
#include <stdlib.h>

long input(void);
void use(long value);

#define APART __attribute__((noinline))

struct node { struct node *next; long value, other; };

APART struct node *push(struct node *next, long value, long other) {
  struct node *node = malloc(sizeof *node);
  node->next = next, node->value = value, node->other = other;
  return node;
}
APART long last(struct node *node) { return node->next ? last(node->next) : node->value; }

void far_down_a_list(long n) {
  struct node *list = push(push(push(push(push(push(0, input(), n), 1, n), 2, n), 3, n), 4, n), 5, n);
  use(last(list));                                 // finding: reached
  use(list->next->next->next->next->next->value);  // finding: reached
  use(list->next->next->next->next->next->other);
  use(list->value);
  use(last(push(push(0, n, n), n, n)));
}

void filled_in_a_loop(struct node *head) {
  for (struct node *node = head; node; node = node->next) node->value = input();
  use(head->next->value);  // finding: reached
}

struct tree { long value, other; struct tree *left, *right; };

APART struct tree *join(struct tree *left, struct tree *right) {
  struct tree *tree = calloc(1, sizeof *tree);
  tree->left = left, tree->right = right;
  return tree;
}

void far_down_a_tree(void) {
  struct tree *leaf = join(0, 0);
  leaf->value = input();
  struct tree *tree = join(join(0, join(join(0, join(join(0, leaf), 0)), 0)), 0);
  use(tree->left->right->left->right->left->right->value);  // finding: reached
  use(tree->left->right->left->right->left->right->other);
}
