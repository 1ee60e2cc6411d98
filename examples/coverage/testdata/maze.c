// A fuzz target with a planted crash. It takes six right bytes in a row, which blind guessing would not find in years.
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

enum room { HALL, STAIRS, LIBRARY, PASSAGE, CELLAR, VAULT, TREASURE };

static volatile enum room room;

static void step(uint8_t door) {
  switch (room) {
  case HALL: if (door == 'e') room = STAIRS; break;
  case STAIRS: if (door == 'd') room = LIBRARY; break;
  case LIBRARY: if (door == 'g') room = PASSAGE; break;
  case PASSAGE: if (door == 'E') room = CELLAR; break;
  case CELLAR: if (door == 's') room = VAULT; break;
  case VAULT: if (door == '!') room = TREASURE; break;
  case TREASURE: break;
  }
}

int LLVMFuzzerTestOneInput(const uint8_t *doors, size_t count) {
  room = HALL;
  for (size_t i = 0; i < count && i < TREASURE; i++) step(doors[i]);
  if (room == TREASURE) abort();
  return 0;
}
