// Moves addresses in the ways that C++ adds: virtual calls, member pointers, closures,
// exceptions, and containers whose code is partly in the library.

#include <functional>
#include <map>
#include <memory>
#include <new>
#include <string>
#include <vector>

namespace {

volatile int one = 1;
volatile long sink;

void touch(int *pointer) { *static_cast<volatile int *>(pointer) = 1; }

struct Shape {
  virtual ~Shape() = default;
  virtual int *size() = 0;
};

struct Named {
  virtual const char *name() { return "shape"; }
  int *label = nullptr;
};

struct Square : Shape {
  int side = 0;
  int *size() override { return &side; }
};

struct Circle : Named, virtual Shape {
  int *radius = new int[2];
  ~Circle() override { delete[] radius; }
  int *size() override { return radius + 1; }
  const char *name() override { return "circle"; }
};

[[gnu::noinline]] void classes() {
  std::vector<std::unique_ptr<Shape>> shapes;
  for (int i = 0; i < 5 * one; i++) shapes.emplace_back(i & 1 ? static_cast<Shape *>(new Square) : new Circle);
  int *(Shape::*volatile method)() = &Shape::size;
  for (auto &shape : shapes) {
    touch(shape->size()), touch((*shape.*method)());
    if (auto *named = dynamic_cast<Named *>(shape.get())) sink = *named->name();
  }
}

[[gnu::noinline]] void members() {
  static int a, b;
  struct Both { int *left, *right; } both{&a, &b};
  int *Both::*volatile side = one ? &Both::right : &Both::left;
  touch(both.*side);
  alignas(Both) char storage[sizeof(Both)];
  Both *volatile placed = new (storage) Both{&b, &a};
  touch(placed->right);
}

[[gnu::noinline]] void closures() {
  int small = 0, x = 0, y = 0, z = 0;
  std::function<int *()> functions[] = {[&] { return &small; }, [&] { return one ? &x : x ? &y : &z; }};
  for (int i = 0; i <= one; i++) touch(std::function<int *()>(functions[i])());
}

struct Failure { int *culprit; };

[[gnu::noinline]] void fail(int *culprit) {
  if (one) throw Failure{culprit};
}

[[gnu::noinline]] void exceptions() {
  int local = 0;
  try {
    fail(&local);
  } catch (const Failure &failure) {
    touch(failure.culprit);
  }
}

[[gnu::noinline]] void containers() {
  static int values[4];
  std::map<int, int *> index;
  for (int i = 0; i < 4 * one; i++) index[i] = &values[i];
  for (auto &entry : index) touch(entry.second);
  std::string text = "short";
  for (int i = 0; i < 40 * one; i++) text += text[i];
  auto shared = std::make_shared<int *>(values), other = shared;
  touch(*other);
}

} // namespace

int main() { classes(), members(), closures(), exceptions(), containers(); }
