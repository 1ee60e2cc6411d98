// flags: --target=x86_64-linux-gnu
// against: old/library.cpp
// finding: abi-removed: 'dropped' is no longer defined

// related: 'unused' is gone
// finding: abi-layout: the layout of 'packet' has changed
struct packet {
  int kind;
  char *body;
  long length;  // related: 'length' was int at offset 4, and is long at offset 16
} packet;

typedef int number;
struct same { number a; unsigned flag : 1; } same;

// finding: abi-enum: 'green' of 'colour' was 1, and is 2
// finding: abi-enum: 'blue' of 'colour' is gone
enum colour { red, amber, green } colour;

extern "C" {
int widened(long n) { return n; }  // finding: abi-signature: 'widened' was int (int), and is int (long)
number renamed_type(const number n) { return n; }
int variadic(int n, ...) { return n; }  // finding: abi-signature: was i32 (i32), and is i32 (i32, ...)
static void helper(double) {}
void user() { helper(1); }
void added() {}
int answers() { return 1; }  // finding: abi-signature: was void (), and is int ()
}
void overloaded(double) {}  // finding: abi-signature: 'overloaded(int)' is now 'overloaded(double)'
