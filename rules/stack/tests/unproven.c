// flags: --target=thumbv7m-none-eabi
// rule: stack.chain_budget(1000).
// rule: stack.known_frame("@start_task", 40).

// A function of the right type is here, but the pointers come from elsewhere.
static void quiet(char c) {}
void (*own)(char) = quiet;
extern void (*theirs)(char);

void by_variable(void) { theirs('a'); }        // finding: stack-unknown: indirect call
void by_parameter(void (*f)(char)) { f('a'); }  // finding: stack-unknown: indirect call
void (*look_up(void))(char);
void by_result(void) {
  void (*found)(char) = look_up();  // finding: stack-unknown: 'look_up'
  found('a');                       // finding: stack-unknown: indirect call
}
void by_address(void) { ((void (*)(char))0x1001)('a'); }  // finding: stack-unknown: indirect call
void by_own(void) { own('a'); }                 // finding: stack-assumed

static void again(short n);
void (*retry)(short) = again;
static void again(short n) {  // finding: stack-recursion: 'again' may call itself through a pointer
  retry(n);                   // finding: stack-assumed
}

// Code outside may call what it is handed, unless its stack use is stated.
void sort(int (*)(void)), start_task(int (*)(void));
static int compare(void) { char bytes[900]; return 0; }
void sorts(void) {  // finding: stack-chain: calls from 'sorts'
  char bytes[200];
  sort(compare);    // finding: stack-unknown: 'sort'
}
void starts(void) { char bytes[200]; start_task(compare); }

void waits(void) { __asm__ volatile("wfi"); }
void switches(void) { __asm__ volatile("nop\n\tbl schedule"); }  // finding: stack-unknown: inline assembly
