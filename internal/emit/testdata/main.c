int printf(const char *, ...);
int work(void);

int level, notes;

void note(void) { notes++; }

int main(void) {
  work();
  printf("level %d, notes %d\n", level, notes);
  return 0;
}
