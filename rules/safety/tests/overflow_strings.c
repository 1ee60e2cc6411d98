// The string functions, with lengths that are known or that are measured.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>
void use(const void *);

void known(void) {
  char small[8], text[32];
  memset(text, 'a', 31);
  text[31] = 0;
  strcpy(small, text);  // finding: buffer-overflow: 24 bytes past the end of 'small'
  if (strlen(text) < sizeof small) strcpy(small, text);
  text[7] = 0;
  strcpy(small, text);
  strcat(small, "!");  // finding: buffer-overflow: 1 byte past
  strcpy(small, "abc");
  strncat(small, "defghijk", 4);
  strcpy(small, "abc");
  strncat(small, "de", 100);
  sprintf(small, "<%s>", text);  // finding: buffer-overflow: 2 bytes past
  sprintf(small, "%08x", 1);  // finding: buffer-overflow: 1 byte past
  sprintf(small, "%.3s%%", text);
  snprintf(small, sizeof text, "%s", text);  // finding: buffer-overflow: 24 bytes past
  use(small);
}

void wide(void) {
  wchar_t small[4];
  wcscpy(small, L"abc");
  wcscat(small, L"d");  // finding: buffer-overflow: 4 bytes past
  wmemset(small, 0, sizeof small);  // finding: buffer-overflow: 48 bytes past
  use(small);
}

char *copy(const char *text) {
  char *p = malloc(strlen(text));
  return p ? strcpy(p, text) : p;  // finding: buffer-overflow: 1 byte past the end of the allocation
}

char *chop(char *text) {
  size_t n = strlen(text);
  text[n - 1] = 0;
  char *p = malloc(n);
  return p ? strcpy(p, text) : p;
}

char *join(const char *folder, const char *name) {
  char *p = malloc(strlen(folder) + strlen(name) + 1);
  if (p) sprintf(p, "%s/%s", folder, name);  // finding: buffer-overflow: 1 byte past
  return p;
}

void append(const char *text) {
  char line[16];
  snprintf(line, sizeof line, "%p", text);
  strncat(line, text, sizeof line - strlen(line) - 1);
  strncat(line, text, sizeof line - strlen(line));  // finding: buffer-overflow: 1 byte past
  if (strlen(text) <= sizeof line) strcpy(line, text);  // finding: buffer-overflow: can go 1 byte past
  use(line);
}

void by_hand(const char *text) {
  char small[8], *to = small;
  for (const char *from = "0123456789"; *from;) *to++ = *from++;  // finding: buffer-overflow: 2 bytes past
  size_t i;
  for (i = 0; i < sizeof small && text[i]; i++) small[i] = text[i];
  small[i] = 0;  // finding: buffer-overflow: can go 1 byte past
  use(small);
}

void set(char *to, const char *from) { strcpy(to, from); }  // finding: buffer-overflow: 1 byte past the end of 'tiny'
static void shorten(char *text) { text[1] = 0; }
static void greet(char *text) { strcpy(text, "good morning"); }

void callers(void) {
  char tiny[2], large[64], text[16];
  set(large, "a long text"), set(tiny, "a"), set(tiny, "ab");
  greet(text);
  strcpy(tiny, text);  // finding: buffer-overflow: 11 bytes past
  shorten(text);
  strcpy(tiny, text);
  use(tiny), use(large);
}

struct point { int x; char tag[6]; } points[10];
void last_field_of_an_element(int i) {
  strcpy(points[i].tag, "fiver");
  strcpy(points[i].tag, "sixsix");  // finding: buffer-overflow: 1 byte past the end of an array in a struct
}
