// flags: --target=bpf -O1

static long (*const read_kernel)(void *, unsigned, const void *) = (void *)113;

__attribute__((noinline)) static int parse(void *from) {
  char name[300];
  return read_kernel(name, sizeof name, from);
}

int fits(void *context) { return parse(context); }

int too_deep(void *context) {  // finding: stack-chain: use 640 bytes of stack; the budget is 512
  char path[300];
  return read_kernel(path, sizeof path, context) + parse(path);
}

int sized_late(void *context, unsigned length) {
  char buffer[length];  // finding: stack-dynamic
  return read_kernel(buffer, length, context);
}

struct node { struct node *left, *right; };

void visit(struct node *node) {
  if (!node)
    return;
  visit(node->left);  // finding: stack-recursion
  read_kernel(node, 1, node);
}
