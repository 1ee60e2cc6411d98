// flags: --target=x86_64-linux-gnu
// finding: none

int factorial(int n) { return n ? n * factorial(n - 1) : 1; }
