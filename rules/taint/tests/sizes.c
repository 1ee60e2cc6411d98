#include <arpa/inet.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct header { unsigned short kind, length; };

void trusted_length(int socket, char *to, const char *from) {
  struct header header;
  read(socket, &header, sizeof header);
  memcpy(to, from, ntohs(header.length));  // finding: tainted-size: the length that 'memcpy' writes
}

void tested_length(int socket, char *to) {
  struct header header;
  read(socket, &header, sizeof header);
  if (header.length > 64) return;
  read(socket, to, header.length);
}

void *trusted_count(void) {
  int count = atoi(getenv("COUNT"));
  char scratch[count];       // finding: tainted-size: an array on the stack
  return malloc(count * 8);  // finding: tainted-size: the size that 'malloc' allocates
}

void *measured(void) {
  const char *text = getenv("TEXT");
  malloc(strchr(text, '=') - text);
  return malloc(strlen(text) + 1);
}

void *sized_to_fit(void) {
  int count = atoi(getenv("COUNT"));
  void *memory = malloc(count);  // finding: tainted-size
  return memset(memory, 1, count);
}
