// load FILE KINDS prints the rows of a facts file whose columns are symbols, numbers or floats, as in "snf".
// Like Soufflé, it fails unless the C library converts all of a field, and without a range error.

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int convert(char kind, char *field) {
  char *end = field + strlen(field);
  errno = 0;
  if (kind == 'n') {
    long long number = strtoll(field, &end, 10);
    if (errno || (RAM_DOMAIN_SIZE == 32 && number != (int32_t)number)) return 0;
    printf("%lld", number);
  } else if (kind == 'f') {
    union { double number; uint64_t bits; } value = {RAM_DOMAIN_SIZE == 32 ? strtof(field, &end) : strtod(field, &end)};
    if (errno) return 0;
    printf("%" PRIx64, value.bits);
  } else {
    fputs(field, stdout);
  }
  return !*end && (kind == 's' || *field);
}

int main(int argc, char **argv) {
  FILE *file = argc == 3 ? fopen(argv[1], "r") : NULL;
  if (!file) return 2;
  char *line = NULL;
  for (size_t room = 0; getline(&line, &room, file) > 0;) {
    char *rest = line;
    line[strcspn(line, "\n")] = 0;
    for (const char *kind = argv[2]; *kind; kind++) {
      char *field = strsep(&rest, "\t");
      if (!field || !convert(*kind, field) || (!kind[1] && rest)) {
        printf("cannot load <%s>\n", field ? field : "");
        return 1;
      }
      putchar(kind[1] ? '\t' : '\n');
    }
  }
  return 0;
}
