__attribute__((noinline)) int square(int x) { return x * x; }

__attribute__((noinline)) int fourth(int x) { return square(square(x)); }
