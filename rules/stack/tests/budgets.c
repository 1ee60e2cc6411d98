// flags: --target=thumbv7m-none-eabi
// rule: stack.estimate().
// rule: stack.frame_budget(256).
// rule: stack.chain_budget(400).
// rule: stack.known_frame("@measured", 50).
// rule: stack.root_budget("@task", 100).

void measured(void), unknown(void);

void leaf(void) { char buffer[200]; measured(); }  // related: calls 'measured', which uses 50
void light(void) { char buffer[8]; }

void middle(void) {
  char buffer[100];
  light();
  leaf();  // related: calls 'leaf', which uses 200 bytes, and 250 with its calls
}

void top(void) {  // finding: stack-chain: calls from 'top' use 450 bytes of stack; the budget is 400
  char buffer[100];  // related: 'buffer' takes 100 bytes
  middle();       // related: calls 'middle', which uses 100 bytes, and 350 with its calls
  // related: add its module
  unknown();      // finding: stack-unknown: 'unknown'
}

void task(void) {  // finding: stack-chain: use 110 bytes of stack; the budget is 100
  char buffer[60];  // related: 'buffer' takes 60 bytes
  measured();      // related: calls 'measured'
}

void large(void) {  // finding: stack-frame: 'large' uses 304 bytes of stack; the budget is 256
  char big[300];    // related: 'big' takes 300 bytes
  int small;
}

void indirect(void (*callback)(void)) {
  // related: state its targets
  callback();  // finding: stack-unknown: indirect call
}
