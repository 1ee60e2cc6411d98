int printf(const char *, ...);
int scale(int value, int factor, const char *unit);
int depth(int n, int trail);
int apply(int which, int value);
int forgotten(int value);
