// flags: --target=x86_64-linux-gnu -fstandalone-debug
// against: old/classes.cpp
// finding: abi-removed: 'hook' is no longer defined
// finding: abi-removed: 'secret' is no longer defined

struct Shape { virtual int sides() = 0; virtual int area() = 0; };  // finding: abi-layout: 'Shape'
struct Item { long key; };                                          // finding: abi-layout: 'Item'
template <class T> struct Bag { void *nodes; };
struct Unreached { long count; };
struct Spare { int flags; union { int whole; char bytes[4]; }; union { char low; short half; }; };
struct Token { long words[4]; ~Token() {} };
struct Bits { unsigned mode : 4; };  // finding: abi-layout: 'Bits'

void use(Shape *, Bag<Item>, Spare *, Bits *) { Unreached local; Item item; }
void take(Token) {}  // finding: abi-signature: 'Token' is now passed by address
extern "C" {
void visit(void (*)(long)) {}  // finding: abi-signature: int (32 bits, signed) is now long
void set(int, Item *) {}
__attribute__((visibility("hidden"))) void secret() {}
int depth;                   // finding: abi-signature: 'depth' was thread-local, and is shared by all threads
extern const int limit = 1;  // finding: abi-signature: 'limit' was writable, and is read-only
int grid[3][2];              // finding: abi-signature: an array [2][3] is now an array [3][2]
}
