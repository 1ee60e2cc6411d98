// Every variable has a name of its own.
void output(long);
void show(const void *);
extern int table[8];

// Reassociation ends the location of 'length' at the place where it begins.
int total(const int *fields) {
  int start = fields[0];
  int length = fields[2];
  length -= 4;
  return start + table[fields[1]] + length;
}

// The block has no code left.
void blocks(int count) {
  {
    int twice = 2 * count;
    (void)twice;
  }
  output(count);
}

void constants(void) {
  int answer = 42;
  const char *greeting = "hello";
  int *second = &table[1];
  int *first = table;
  show(greeting);
  show(second);
  output(answer);
}

static int written_only, counter;
static const int limit = 9;

int statics(int value) {
  static int last;
  int unread = table[value];
  last = written_only = value;
  return ++counter < limit;
}
