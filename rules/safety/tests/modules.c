// A hook that one module sets is followed in another, though the two share no types.
// with: inputs/hooks.c
struct hooks { int size; void (*release)(void *); };

void twice(struct hooks *h, void *block) {
  h->release(block);
  h->release(block);  // finding: double-free
}
