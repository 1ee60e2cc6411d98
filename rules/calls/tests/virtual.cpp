// flags: --target=x86_64-linux-gnu
// rule: reach(From, To) :- calls.unresolved(Call, Caller), calls.may_call(Call, Callee), names.symbol(Caller, From), names.symbol(Callee, To).

struct Port { virtual void open() {} virtual void close() {} };
struct Timer { virtual void fire() {} };
struct Modem : Port, Timer { void close() override {} void fire() override {} };
struct Hooks { int count; void (*on_idle)(Port *); };

void nap(Port *) {}
Port *make(Hooks &hooks) { hooks.on_idle = nap; return new Modem; }

// query: reach("shut(Port*)", To)
// row: Port::close()
// row: Modem::close()
void shut(Port *port) { port->close(); }

// query: reach("ring(Timer*)", To)
// row: Timer::fire()
// row: non-virtual thunk to Modem::fire()
void ring(Timer *timer) { timer->fire(); }

// query: reach("idle(Hooks&)", To)
// row: nap(Port*)
void idle(Hooks &hooks) { hooks.on_idle(nullptr); }

// A pointer to a member may be any method.
// query: reach("apply(Port*, void (Port::*)())", "Modem::close()")
// row: true
void apply(Port *port, void (Port::*method)()) { (port->*method)(); }
