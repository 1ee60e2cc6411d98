// A handler may get a thrown pointer, or anything once unknown code may throw.
// flags: --target=x86_64-linux-gnu
// rule: alloc.whole_program().
// rule: handler(Store) :- inst(Store, _, "store"), operand(Store, 0, Value), int_value(Value, 7).
// rule: writes(Object) :- handler(Store), alloc.may_touch(Store, _, Object), global(Object, _, "target").
// rule: unknown(Mode) :- handler(Store), alloc.unknown(Store, Mode).

int target;
void elsewhere();

int main() {
  try { elsewhere(); throw &target; } catch (int *pointer) { *pointer = 7; }
}

// query: writes(Object)
// row: @target
// query: unknown(Mode)
// row: write
