// flags: --target=thumbv7m-none-eabi -O1
// rule: stack.chain_budget(300).
// rule: stack.known_symbol("__aeabi_ldivmod", 400).
// The figures are those of clang -fstack-usage.

#define APART __attribute__((noinline))
APART void fill(volatile char *bytes) { bytes[0] = 1; }

// Its array alone would fit.
void edge(void) {  // finding: stack-chain: use 312 bytes
  char bytes[300];
  fill(bytes);
}

long long divide(long long a, long long b) { return a / b + 1; }  // finding: stack-chain: use 408 bytes

unsigned long long remainder_of(unsigned long long a, unsigned long long b) {  // finding: stack-unknown: '__aeabi_uldivmod'
  return a % b + 1;
}

static void large(int unused) { char bytes[296]; fill(bytes); }  // finding: stack-chain: calls from 'large' use 304
void (*volatile hook)(int) = large;

void dispatch(void) {  // finding: stack-chain: use 312 bytes
  hook(1);             // finding: stack-assumed: indirect call
  fill(0);
}
