typedef __SIZE_TYPE__ size_t;
void *malloc(size_t), *realloc(void *, size_t), free(void *);
size_t strlen(const char *);
int printf(const char *, ...);
struct node { struct node *next; int key; };
struct node *make(void);

int field(struct node *node) {
  free(node);
  return node->key;  // freed
}

size_t through_a_copy(char *text) {
  char *rest = text + 1;
  free(text);
  return strlen(rest);  // freed
}

void list(struct node *node) {
  while (node) {
    free(node);
    node = node->next;  // freed
  }
}

void either(int which, char *a, char *b) {
  char *chosen = which ? a : b;
  free(chosen);
  printf("<%s>", chosen);  // freed
}

void only_the_address(char *text) {
  free(text);
  printf("%p", text);
}

void good_list(struct node *node) {
  while (node) {
    struct node *next = node->next;
    free(node);
    node = next;
  }
}

int assigned_again(struct node *node) {
  free(node);
  node = make();
  return node->key;
}

int failed_to_grow(char *text) {
  return realloc(text, 100) ? 0 : text[0];
}
