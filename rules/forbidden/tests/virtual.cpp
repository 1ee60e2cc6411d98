// flags: --target=x86_64-linux-gnu
// rule: forbidden.root("draw").
// rule: forbidden.callee("reboot").
// rule: finding.ignore(Rule, Function) :- function(Function, _), :list:member(Rule, ["forbidden-unresolved", "forbidden-unknown"]).

void reboot();
struct Shape { virtual void paint() {} virtual void erase() { reboot(); } };
struct Broken : Shape { void paint() override { reboot(); } };  // finding: forbidden-possible: 'draw(Shape&)' may reach 'reboot()'
struct Watchdog { virtual void bite() { reboot(); } };

void *make(int kind) { return kind ? (void *)new Broken : kind > 1 ? (void *)new Shape : new Watchdog; }
void draw(Shape &shape) { shape.paint(); }
