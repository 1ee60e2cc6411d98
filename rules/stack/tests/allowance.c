// flags: --target=thumbv7m-none-eabi
// rule: stack.chain_budget(1000).
// rule: stack.unknown_frame(900).

int puts(const char *);
void fits(void) { puts(""); }
void deep(void) { char bytes[200]; puts(bytes); }            // finding: stack-chain: use 1108 bytes
void blind(void (*f)(char *)) { char bytes[200]; f(bytes); }  // finding: stack-chain: calls from 'blind'
