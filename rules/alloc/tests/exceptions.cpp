// In a whole program, a handler gets what was thrown, and nothing escapes by it.
// flags: --target=x86_64-linux-gnu
// rule: alloc.whole_program().
// rule: writes(Number, Global) :- inst(Store, _, "store"), operand(Store, 0, Value), int_value(Value, Number), alloc.touches(Store, _, Global), initializer(Global, _).
// rule: unknown(Inst) :- alloc.unknown(Inst, _).

int first, second;

struct Failure {
  int *place, *last_words;
  virtual ~Failure() { *last_words = 3; }
  virtual const char *what() { return first = 4, ""; }
  Failure(int *place) : place(place), last_words(&second) {}
};

// query: writes(Number, Global)

int main() {
  try { throw Failure(&first); } catch (Failure &failure) { *failure.place = 1; }
}

// row: 1 | @first
// row: 3 | @second
// row: 4 | @first

// query: unknown(Inst)
// query: alloc.escaped(Object), alloc.allocation(Object, "heap")
