int printf(const char *, ...);
int fourth(int);

int calls;

int main(int count, char **arguments) {
  int before = calls, power = fourth(count + 1);
  printf("%d, calls %d\n", power, calls - before);
  return 0;
}
