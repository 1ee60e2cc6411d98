// Tiny bounds make this small program count as one in which input is everywhere.
// rule: flow.max_work(1). flow.max_places(1).
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct decoder { unsigned char *next; size_t length; };

static void advance(struct decoder *decoder) { decoder->length = *decoder->next++; }

static void emit(struct decoder *decoder, char *output) {
  memcpy(output, decoder->next, decoder->length);
  char name[16];
  memcpy(name, decoder->next, decoder->length);  // finding: tainted-size: the length that 'memcpy' writes
}

void decode(struct decoder *decoder, char *output) {
  advance(decoder);
  emit(decoder, output);
}

void load(FILE *file, struct decoder *decoder) {
  decoder->next = malloc(getc(file) << 16);  // finding: tainted-size: the size that 'malloc' allocates
  fread(decoder->next, 1, 64, file);
}
