// Calls methods through every kind of vtable: of several bases, of virtual ones, during construction,
// and of storage that is used again. Objects pass through text, so that only their classes tell the targets.

#include <cstdio>
#include <exception>
#include <new>

volatile int one = 1, sink;

#define BODY { sink = __LINE__; }

template <class T> [[gnu::noinline]] T *hidden(T *object) {
  char text[32];
  void *parsed;
  snprintf(text, sizeof text, "%p", static_cast<void *>(object));
  sscanf(text, "%p", &parsed);
  return static_cast<T *>(parsed);
}

struct Reader { virtual void read() BODY virtual Reader *clone() { return this; } virtual ~Reader() BODY int position = 0; };
struct Writer { virtual void write() BODY virtual Writer *self() { return this; } virtual void log(int, ...) BODY virtual ~Writer() BODY };
struct File : Reader, Writer {
  void write() override BODY
  File *self() override { return this; }
  void log(int, ...) override BODY
  virtual void flush() BODY
};
namespace { struct Pipe : Writer, Reader { void read() override BODY Pipe *clone() override { return this; } }; }

[[gnu::noinline]] void several_bases() {
  File *file = hidden(new File);
  file->read(), file->write(), file->flush();
  Writer *writer = hidden<Writer>(file);
  writer->write(), writer->self()->write(), writer->log(1, 2.0);
  static_cast<File *>(writer)->flush();
  dynamic_cast<Reader *>(writer)->read();
  Reader *readers[] = {file, hidden(new Pipe)};
  for (int i = 0; i <= one; i++) readers[i]->clone()->read();
  (one ? readers[1] : file)->read();
  delete writer;
  delete readers[1];
}

struct Node { virtual void visit() BODY int mark = 0; };
struct Light { virtual void shine() BODY };
[[gnu::noinline]] void announce(Node *node) { hidden(node)->visit(); }
struct Left : virtual Node, virtual Light { Left() { announce(this), hidden(this)->turn(); } void visit() override BODY virtual void turn() BODY };
struct Right : virtual Node, virtual Light { Right() { announce(this), hidden(this)->shine(); } void shine() override BODY };
struct Diamond : Reader, Left, Right { void turn() override BODY void visit() override BODY };

[[gnu::noinline]] void virtual_bases() {
  Diamond diamond;
  Right right;
  Right *sides[] = {hidden<Right>(&diamond), hidden(&right)};
  for (int i = 0; i <= one; i++) sides[i]->visit(), sides[i]->shine();
  Left *left = hidden<Left>(&diamond);
  left->turn(), left->shine(), hidden<Light>(left)->shine();
}

struct Outer { Light first; int gap; Node nodes[2]; union { Light light; char bytes[32]; }; Outer() : light() {} };

[[gnu::noinline]] void parts() {
  Outer storage, *outer = hidden(&storage);
  hidden(&outer->first)->shine();
  Light *first = &outer->first;
  first->shine();
  Node *node = &outer->nodes[one];
  node->visit();
  new (outer->bytes) Writer;
  reinterpret_cast<Writer *>(hidden(outer)->bytes)->write();
  node->~Node();
  (new (node) Light)->shine();
}

struct Plain { void touch() BODY };

[[gnu::noinline]] void members() {
  File file;
  void (File::*volatile methods[])() = {&File::read, &Writer::write, &File::flush};
  for (int i = 0; i < 3 * one; i++) (hidden(&file)->*methods[i])(), (file.*methods[i])();
  void (Plain::*volatile touch)() = &Plain::touch;
  Plain plain;
  (plain.*touch)();
}

// A struct that starts with a table of its own looks much like a class.
struct Device;
struct Operations { void (*open)(Device &), (*close)(Device &); };
struct Device { const Operations *operations; };
void shut(Device &) BODY

[[gnu::noinline]] void tables() {
  static const Operations operations = {nullptr, shut};
  Device storage{&operations}, &device = *hidden(&storage);
  device.operations->close(device);
  Light light, *volatile lit = &light;
  auto shine = (*reinterpret_cast<void (***)(Light *)>(lit))[0];
  shine(lit);
}

struct Failure : std::exception, Light {
  void (*retry)();
  explicit Failure(void (*retry)()) : retry(retry) {}
  ~Failure() override BODY
  const char *what() const noexcept override { return "failure"; }
  void shine() override BODY
};

[[gnu::noinline]] void fail() { throw Failure([] BODY); }

[[gnu::noinline]] void exceptions() {
  try { fail(); } catch (const std::exception &error) { sink = *error.what(); }
  try { fail(); } catch (Light &light) { light.shine(); }
  try {
    try { fail(); } catch (...) { throw; }
  } catch (Failure copy) { copy.retry(); }
  try { throw hidden(new Node); } catch (Node *node) { node->visit(); }
}

File global;

int main() { several_bases(), virtual_bases(), parts(), members(), tables(), exceptions(); }
