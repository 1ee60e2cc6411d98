// flags: --target=x86_64-linux-gnu
// rule: reach(From, To) :- calls.virtual(Call), calls.may_call(Call, Callee), cfg.function_of(Call, Caller), names.symbol(Caller, From), names.symbol(Callee, To).

// All these methods have one type, and each class has one in its first slot.
struct Node { virtual void visit() {} int mark; };
struct Left : virtual Node { void visit() override {} };
struct Right : virtual Node { virtual void turn() {} };
struct Diamond : Left, Right { void turn() override {} };
struct Clock { virtual void tick(); };
void Clock::tick() {}
namespace { struct Alarm : Clock { void tick() override {} }; }
struct Room { int size; Clock *clocks[4]; Clock wall; };

namespace std { struct exception { virtual void report(); }; }
struct Failure : std::exception { void report() override {} };

void *fail() { return new Failure; }
void *make(int kind) { return kind ? (void *)new Diamond : kind > 1 ? (void *)new Alarm : new Room; }

// Right has no visit of its own, so the call goes to its virtual base.
// query: reach("walk(Right&)", To)
// row: Node::visit()
// row: virtual thunk to Left::visit()
void walk(Right &right) { right.visit(); }

// query: reach("steer(Diamond*)", To)
// row: Diamond::turn()
void steer(Diamond *diamond) { diamond->turn(); }

// query: reach("swerve(Right*)", To)
// row: Right::turn()
// row: non-virtual thunk to Diamond::turn()
void swerve(Right *right) { right->turn(); }

// query: reach("wind(Room*, int)", To)
// row: Clock::tick()
// row: (anonymous namespace)::Alarm::tick()
void wind(Room *room, int index) { room->clocks[index]->tick(); }

// Where debug info has no class, the slot still counts.
// query: reach("poke(void*)", To), :string:contains(To, "tick")
// row: Clock::tick()
// row: (anonymous namespace)::Alarm::tick()
// query: reach("poke(void*)", "Diamond::turn()")
void poke(void *object) { static_cast<Clock *>(object)->tick(); }
