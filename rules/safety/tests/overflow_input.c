// Indices and strings that come from input.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
void use(void *);
int counts[256];

static void count(int slot) { if (slot >= 0) counts[slot]++; }  // finding: buffer-overflow: input can take this
static void count_checked(int slot) { counts[slot]++; }

void numbers(void) {
  int n;
  if (scanf("%d", &n) != 1) return;
  if (n >= 0 && n < 256) counts[n] = 0, count_checked(n);
  if (n < 256) counts[n] = 1;  // finding: buffer-overflow: input can take this write before the start of 'counts'
  if (n >= 0 && n < 1000) printf("%d", counts[n]);  // finding: buffer-overflow: input can take this read past the end
  counts[(unsigned char)n] = 3;
  counts[rand() % 256] = 4;
  counts[rand()] = 5;  // finding: buffer-overflow: past the end
  count(n);
}

void bytes(void) {
  char line[16];
  ssize_t n = read(0, line, sizeof line);
  if (n <= 0) return;
  line[n] = 0;  // finding: buffer-overflow: can go 1 byte past the end of 'line'
  n = read(0, line, sizeof line - 1);
  if (n > 0) line[n] = 0;
  scanf("%15s", line);
  scanf("%16s", line);  // finding: buffer-overflow: 1 byte past
  scanf("%s", line);  // finding: buffer-overflow: input of any length
  use(line);
}

void packet(int socket) {
  unsigned char frame[300], payload[64];
  if (read(socket, frame, sizeof frame) < 1) return;
  if (frame[0] <= sizeof payload) memcpy(payload, frame + 1, frame[0]);
  memcpy(payload, frame + 1, frame[0]);  // finding: buffer-overflow: input can take this write past the end of 'payload'
  use(payload);
}

void lines(void) {
  char line[80];
  int c, n = 0;
  while ((c = getchar()) != EOF && c != '\n') line[n++] = c;  // finding: buffer-overflow: input of any length
  for (n = 0; n < 80 && (c = getchar()) != EOF;) line[n++] = c;
  use(line);
}

static void greet(const char *name) {
  char line[32];
  sprintf(line, "hello, %s", name);  // finding: buffer-overflow: input can take this write past the end of 'line'
  use(line);
}

int main(int argc, char **argv) {
  char name[16], *first = argv[1];
  if (strlen(first) < sizeof name) strcpy(name, first);
  strcpy(name, argv[2]);  // finding: buffer-overflow: input can take this write past the end of 'name'
  use(name);
  greet(argv[3]);
}
