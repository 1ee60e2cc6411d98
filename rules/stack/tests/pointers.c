// flags: --target=thumbv7m-none-eabi
// rule: irdl.flag("whole-program").
// rule: stack.root_budget(Task, 500) :- function(Task, Name), :string:ends_with(Name, "_task").
// rule: stack.unknown_frame(100).

// Both have one type, but each pointer holds only one of them.
void light(void) {}
void heavy(void) { char bytes[900]; }
void (*on_tick)(void) = light, (*on_error)(void) = heavy;

void tick_task(void) { on_tick(); }
void error_task(void) { on_error(); }  // finding: stack-chain: calls from 'error_task'

// Code outside may call what lies in an object that it is given.
struct port { int state; void (*on_byte)(void); } port;
void poll(struct port *);
static void receive(void) {  // finding: stack-assumed: not to call 'receive' again
  char bytes[600];
  poll(&port);
}
void port_task(void) {  // finding: stack-chain: calls from 'port_task'
  port.on_byte = receive;
  poll(&port);
}

int main(void) { tick_task(), error_task(), port_task(); }
