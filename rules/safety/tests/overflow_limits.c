// Where the search for an overflow stops at a bound it says so, and nowhere else.
#include <string.h>
void use(void *);
int more(void);
char table[100];

#define TIMES4(step) step step step step
#define TIMES16(step) TIMES4(TIMES4(step))
#define CALLERS(f, argument) \
  void f##1(int i) { f(argument); }    void f##2(int i) { f##1(argument); } \
  void f##3(int i) { f##2(argument); } void f##4(int i) { f##3(argument); } \
  void f##5(int i) { f##4(argument); } void f##6(int i) { f##5(argument); }

void handed(int i) { table[i] = 0; }  // finding: buffer-overflow: 1 byte past the end
CALLERS(handed, i) CALLERS(handed6, i) CALLERS(handed66, i)
void hands_on(void) { handed666(100); }

void raised(int i) { table[i] = 0; }  // finding: safety-limit: too many steps
CALLERS(raised, i + 1) CALLERS(raised6, i + 1) CALLERS(raised66, i + 1)
void raises(void) { raised666(90); }

void in_a_circle(int i, int j) {
  if (i == j) table[i] = 0;
}

void tested_often(int i) {
  TIMES16(TIMES16(if (i == -5) more();))
  if (i >= 0 && i < 100) table[i] = 0;
  if (i >= 0 && i <= 100) table[i] = 0;  // finding: safety-limit: tested in too many places
}

void appended_often(void) {
  char text[130];
  strcpy(text, "");
  TIMES16(TIMES4(strcat(text, "a"); strcat(text, "b");))
  strcat(text, "c");  // finding: safety-limit: too much is appended
  strcat(text, "d");
  use(text);
}
