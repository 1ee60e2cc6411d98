#include <stdlib.h>
struct hooks { int size; void (*release)(void *); };
void set_up(struct hooks *h) { h->release = free; }
