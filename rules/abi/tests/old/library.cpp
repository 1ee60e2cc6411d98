// flags: --target=x86_64-linux-gnu

struct packet { int kind; int length; char *body; int unused; } packet;
struct same { int a; unsigned flag : 1; } same;
enum colour { red, green, blue } colour;

extern "C" {
int widened(int n) { return n; }
int renamed_type(int n) { return n; }
int variadic(int n) { return n; }
void dropped() {}
__attribute__((visibility("hidden"))) void internal() {}
void answers() {}
static void helper(int) {}
void user() { helper(1); }
}
void overloaded(int) {}
