// flags: --target=x86_64-linux-gnu

void *malloc(unsigned long), *calloc(unsigned long, unsigned long), *memcpy(void *, const void *, unsigned long);
void take(void *);

int table[4];
_Thread_local int per_thread[2];
extern int declared[4], unsized[];
extern char linker_symbol;
__attribute__((weak)) int replaceable[2];
const int limit = 3;
struct big { long words[8]; };

int bounds(int i) {
  int local[3] = {0};
  int *alias = local + 1;
  local[2] = table[3] + table[i] + alias[1] + alias[-1];
  local[3] = 1;      // finding: out-of-bounds: 4-byte write at offset 12 is outside 'local', whose size is 12
  i += alias[-2];    // finding: out-of-bounds: 4-byte read at offset -4
  i += table[4];     // finding: out-of-bounds: 'table', whose size is 16
  i += per_thread[2]; // finding: out-of-bounds
  i += declared[4];  // finding: out-of-bounds
  i += *(long *)&local[2]; // finding: out-of-bounds: 8-byte read at offset 8
  __atomic_fetch_add(&table[9], 1, __ATOMIC_RELAXED); // finding: out-of-bounds
  return i + unsized[9] + (&linker_symbol)[9] + replaceable[9];
}

void heap_and_copies(char *from) {
  char *bytes = malloc(10);
  int *words = calloc(3, sizeof(int));
  char small[4];
  bytes[9] = words[2];
  bytes[10] = 0;           // finding: out-of-bounds: the allocation, whose size is 10
  words[3] = 0;            // finding: out-of-bounds: whose size is 12
  memcpy(small, from, 4);
  memcpy(small, from, 5);  // finding: out-of-bounds: 5-byte write
  memcpy(from, small, 8);  // finding: out-of-bounds: 8-byte read
  memcpy(small + 4, from, 0);
}

void moving_pointer(int *other) {
  int small[1], *cursor = small, *shared = small;
  cursor = other;
  take(&shared);
  cursor[5] = shared[5];
}

void constants(int i) {
  char *text = "text";
  text[i] = 0;         // finding: store-to-constant: write to a string literal
  *(int *)&limit = 4;  // finding: store-to-constant: 'limit'
  table[0] = limit;
}

int *direct(void) {
  int local;
  return &local;  // finding: returned-stack-address: 'local'
}

char *one_of_two(int i, char *other) {
  char buffer[8];
  if (i)
    return buffer + i;  // finding: returned-stack-address: 'buffer'
  return other;
}

long *by_value(struct big copy) {
  return copy.words;  // finding: returned-stack-address: 'copy'
}

char *replaced(int i) {
  char buffer[8], *result = buffer;
  if (i)
    result = malloc(8);
  else
    result = 0;
  return result;
}

int *kept(void) {
  static int forever;
  return &forever;
}

char *strcpy(char *, const char *), *strcat(char *, const char *), *strncpy(char *, const char *, unsigned long);
int sprintf(char *, const char *, ...);

void strings(char *unknown) {
  char name[4];
  const char *word = "hello";
  static const char padded[16] = "abc";
  strcpy(name, "abc");
  strcpy(name, "abcd");       // finding: out-of-bounds: 5-byte write at offset 0 is outside 'name', whose size is 4
  strcpy(name + 2, "ab");     // finding: out-of-bounds: 3-byte write at offset 2
  strcpy(name, word);         // finding: out-of-bounds: 6-byte write
  strcpy(name, word + 2);
  strcpy(name, padded);
  strcpy(name, "a\0bcdef");
  strcpy(name, unknown);
  strcat(name, "abcd");       // finding: out-of-bounds
  sprintf(name, "none");      // finding: out-of-bounds
  sprintf(name, "%.1s", unknown);
  strncpy(name, "abcdef", 4);
  strncpy(name, "a", 5);      // finding: out-of-bounds: 5-byte write
}

void overwrites_a_literal(void) {
  strcpy("abc", "d");  // finding: store-to-constant
}
