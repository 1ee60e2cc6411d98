// flags: --target=x86_64-linux-gnu
// rule: forbidden.callee(Name) :- :list:member(Name, ["lib::table::grow", "lib::name", "convert", "hidden", "lib::put(int,char const *)", "pick<int, char>"]).

namespace lib {
inline namespace __v2 {
template <class Key, class Value> struct table { void grow(), shrink(); };
}
__attribute__((abi_tag("new"))) int name();
void put(int, const char *), put(long);
}
template <class T> lib::table<T, T> convert(T);
template <class T> void wrap();
template <class A, class B> void pick();
namespace { void hidden() {} }
struct other { void convert(); };

void use(lib::table<int, lib::table<char, char>> &table, other &another) {
  table.grow();       // finding: forbidden-call: grow
  lib::name();        // finding: forbidden-call: name
  convert(1.5);       // finding: forbidden-call: convert
  hidden();           // finding: forbidden-call: hidden
  lib::put(1, "");    // finding: forbidden-call: put
  pick<int, char>();  // finding: forbidden-call: pick
  table.shrink();
  lib::put(2);
  pick<int, int>();
  wrap<decltype(&convert<int>)>();
  another.convert();
}
