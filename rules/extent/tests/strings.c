// rule: length(Line, Least, Most) :- library.provides(Function, "strlen"), call(Call, Function), extent.string_length(Call, _, _, Least, Most), source_position(Call, _, Line, _).
#include <string.h>
void unknown(char *);
static void stamp(char *text) { strcpy(text, "stamp"); }
static void cut(char *text) { text[0] = 0; }

size_t lengths(int flag) {
  char text[32] = "abc", other[32] = "x";
  size_t sum = strlen(text);
  strcat(text, "de");
  sum += strlen(text);
  if (flag) text[2] = 0;
  sum += strlen(text);
  stamp(text);
  sum += strlen(text);
  unknown(text);
  sum += strlen(text);
  text[9] = 0;
  sum += strlen(text);
  cut(text), cut(other);
  return sum + strlen(other);
}

// query: length(Line, Least, Most)
// row: 9 | 3 | 3
// row: 11 | 5 | 5
// row: 13 | 2 | 5
// row: 15 | 5 | 5
// row: 19 | 0 | 9
