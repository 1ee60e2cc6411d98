// A program of two modules with exceptions, inline functions, a computed goto and variable arguments.
extern "C" int printf(const char *, ...);

struct Refusal { int code; };

struct Trace {
  const char *name;
  explicit Trace(const char *name) : name(name) {}
  ~Trace() { printf("leaving %s\n", name); }
};

template <class Number> __attribute__((noinline)) Number clamp(Number value, Number, Number most) { return value > most ? most : value; }

int price(int item, int count, bool spare);
int calm_tax(int amount);
long total(int count, ...);
int interpret(const unsigned char *program);
