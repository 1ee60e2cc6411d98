// flags: --target=x86_64-linux-gnu -O0

struct Base { virtual ~Base(); };
struct Derived : Base { ~Derived(); };
void finish();
Base::~Base() { finish(); }
Derived::~Derived() {}
