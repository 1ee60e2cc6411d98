#include <stdlib.h>
struct file { char *name, *input, *output, *cursor; };
int busy(void);

int start(struct file *f) {
  f->input = malloc(8);
  if (!f->input) return -1;
  f->output = malloc(8);
  if (!f->output) { free(f->input); return -1; }
  if (busy()) {
    free(f->output);
    return -1;  // finding: memory-leak: another with the same result
  }
  f->cursor = f->input + 1;
  if (busy()) return -1;
  return 0;
}

void name(struct file *f) { f->name = calloc(1, 8); }

void close_well(struct file *f) { free(f->name); free(f->input); free(f->output); free(f); }

void close_badly(struct file *f) {
  free(f->input);
  free(f->output);
  free(f);  // finding: memory-leak: not all that its fields own
}

void forget(struct file *f) {
  if (f->name) f->name = NULL;  // finding: memory-leak: clears a field
}

void reset(struct file *f) {
  if (f->name) { free(f->name); f->name = NULL; }
}
