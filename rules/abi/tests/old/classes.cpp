// flags: --target=x86_64-linux-gnu -fstandalone-debug

struct Shape { virtual int area() = 0; virtual int sides() = 0; };
struct Item { int key; };
template <class T> struct Bag { void *nodes; };
struct Unreached { int count; };
struct Spare { int reserved; union { int whole; }; short half; };
struct Token { long words[4]; };
struct Bits { unsigned mode : 3; };
enum Level { low, high };

void use(Shape *, Bag<Item>, Spare *, Bits *) { Unreached local; Item item; }
void take(Token) {}
extern "C" {
void visit(void (*)(int)) {}
void set(Level, void *) {}
__attribute__((weak)) void hook() {}
void secret() {}
thread_local int depth;
int limit = 1;
int grid[2][3];
}
