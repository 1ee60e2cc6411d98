// flags: --target=x86_64-linux-gnu -O2
// against: old/optimised.cpp
// finding: none

// Optimisation makes the second destructor an alias of the first.
struct Base { virtual ~Base(); };
struct Derived : Base { ~Derived(); };
void finish();
Base::~Base() { finish(); }
Derived::~Derived() {}
