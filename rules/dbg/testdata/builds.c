int input(void), table[8];
void output(int);

static int twice(int kept) {
  int unread = table[kept];
  return 2 * kept;
}

static int never_called(int gone) { return gone; }

void run(int mode) {
  int first = input();
  if (0 * mode)
    output(never_called(first));
  output(twice(first));
}
