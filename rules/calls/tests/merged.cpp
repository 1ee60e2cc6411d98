// flags: --target=x86_64-linux-gnu -O2 -fno-strict-aliasing -fno-rtti
// rule: reach(From, To) :- calls.indirect(Call), calls.may_call(Call, Callee), cfg.function_of(Call, Caller), names.symbol(Caller, From), names.symbol(Callee, To).

struct Door { virtual void open(); virtual void close(); virtual void lock(); };
struct Bell { virtual void ring(); };
void Door::open() {}
void Door::close() {}
void Door::lock() {}
void Bell::ring() {}

// The optimiser makes one call of these two.
// query: reach("swing(Door*, bool)", To)
// row: Door::open()
// row: Door::close()
void swing(Door *door, bool wide) { wide ? door->open() : door->close(); }

// Without type-based alias information, this reads like a virtual call.
struct Device;
struct Operations { void (*reset)(Device &); };
struct Device { Operations *operations; };
void reset(Device &) {}
Operations operations = {reset};

// query: reach("restart(Device&)", "reset(Device&)")
// row: true
void restart(Device &device) { device.operations->reset(device); }
