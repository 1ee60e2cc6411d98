// The objects of a running program, for the checks that bounds.mg adds. Memory that nobody announced is not checked.
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <mutex>
#include <vector>

namespace {
// The end of each object, by its start. These are never destroyed, since checks run until the very end.
auto &objects() { static auto &all = *new std::map<uintptr_t, uintptr_t>; return all; }
auto &locals() { thread_local auto &own = *new std::vector<void *>; return own; }
std::mutex lock;

void forget(void *start) {
  std::lock_guard<std::mutex> held(lock);
  objects().erase(uintptr_t(start));
}
} // namespace

extern "C" {
void bounds_object(void *pointer, size_t size) {
  if (!pointer || !size) return;
  std::lock_guard<std::mutex> held(lock);
  uintptr_t start = uintptr_t(pointer), end = start + size;
  auto stale = objects().lower_bound(start);
  if (stale != objects().begin() && std::prev(stale)->second > start) --stale;
  objects().erase(stale, objects().lower_bound(end));
  objects()[start] = end;
}

void bounds_check(void *base, void *pointer, size_t size) {
  std::lock_guard<std::mutex> held(lock);
  uintptr_t from = uintptr_t(base), at = uintptr_t(pointer);
  bool known = false;
  // A base may point just past one object, where the next or an unknown one starts.
  for (auto object = objects().upper_bound(from); object != objects().begin() && (--object)->second >= from;) {
    if (at >= object->first && at <= object->second && size <= object->second - at) return;
    known |= object->second > from;
  }
  if (!known || !size) return;
  std::fprintf(stderr, "bounds: %zu bytes at %p are outside the object of %p\n", size, pointer, base);
  std::abort();
}

void bounds_local(char *start, char *end) {
  bounds_object(start, end - start);
  locals().push_back(start);
}
size_t bounds_enter() { return locals().size(); }
void bounds_leave(size_t frame) {
  for (; locals().size() > frame; locals().pop_back()) forget(locals().back());
}

void *__real_malloc(size_t), *__real_calloc(size_t, size_t), *__real_realloc(void *, size_t), __real_free(void *);
void *__wrap_malloc(size_t size) {
  void *object = __real_malloc(size);
  bounds_object(object, size);
  return object;
}
void *__wrap_calloc(size_t count, size_t size) {
  void *object = __real_calloc(count, size);
  bounds_object(object, count * size);
  return object;
}
void *__wrap_realloc(void *old, size_t size) {
  forget(old);
  void *object = __real_realloc(old, size);
  bounds_object(object, size);
  return object;
}
void __wrap_free(void *object) {
  forget(object);
  __real_free(object);
}
}
