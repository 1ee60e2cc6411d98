// A bound that is met is a finding. A list has data at every depth, and meets none.
// rule: flow.source(/test, Call) :- flow.calls(Call, "input").
// rule: flow.sink(/test, Call, Value) :- flow.argument(Call, "use", 0, Value).
// rule: flow.report(/test, "reached", "input is used"). flow.max_depth(2).
int input(void);
void use(int value);

struct node { struct node *next; int value; };

void list(struct node *head) {
  for (struct node *node = head; node; node = node->next) node->value = input();
  use(head->next->value);  // finding: reached
}

struct inner { long padding[2]; int value; };
struct middle { long padding; struct inner *inner; };
struct outer { struct middle *middle; };

void deep(struct outer *outer) {
  outer->middle->inner->value = input();  // finding: flow-limit: too many pointers
}
