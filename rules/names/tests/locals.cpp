// flags: --target=x86_64-linux-gnu

struct Big { long words[8]; Big(); Big(const Big &); };

namespace os {
int lock(int depth, Big copy) {
  int tries = depth;
  return tries;
}
}  // namespace os

// query: function(Function, _), names.symbol(Function, Name), names.stem(Name, Stem)
// row: @_ZN2os4lockEi3Big | os::lock(int, Big) | os::lock

// rule: declared(Name, Line) :- names.declared_at(Storage, Place), names.local(Storage, Name), source_position(Place, _, Line, _).
// query: declared(Name, Line)
// row: depth | 6
// row: copy  | 6
// row: tries | 7
