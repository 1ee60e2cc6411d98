// Over a thousand joins of a variable that is always 0.
#define TEN(code) code code code code code code code code code code
int table[4], input(void);

void crowded(int asked) {
  int wide = 0;
  TEN(TEN(TEN(if (input()) wide = 0;)))
  TEN(if (input()) wide = 0;)
  if (wide) table[8] = 0;
  if (!wide) table[7] = 0;  // finding: out-of-bounds
  if (input()) wide = asked;
  if (wide) table[9] = 0;  // finding: out-of-bounds
}
