// The runtime of trace.mg, for programs of one thread. It writes each distinct observation once,
// to observed.facts and foreign.facts in the current directory.
//
// Its containers hold types of its own, so that the linker cannot replace their code with a traced copy.

#include <cstdint>
#include <cstdio>
#include <map>
#include <set>
#include <tuple>
#include <vector>

namespace {

struct Address {
  uintptr_t value;
  bool operator<(const Address &other) const { return value < other.value; }
};

struct Allocation {
  const char *name;
  uintptr_t start, size;
  bool holds(uintptr_t address) const { return address - start < size; }
};

struct Observation {
  uintptr_t site, mode, object, offset;
  bool operator<(const Observation &o) const {
    return std::tie(site, mode, object, offset) < std::tie(o.site, o.mode, o.object, o.offset);
  }
};

struct Trace {
  std::map<Address, Allocation> lasting;
  std::vector<Allocation> stack;
  std::set<Observation> seen;
  FILE *observed = fopen("observed.facts", "w"), *foreign = fopen("foreign.facts", "w");

  const Allocation *find(uintptr_t address) const {
    if (auto next = lasting.upper_bound({address}); next != lasting.begin() && (--next)->second.holds(address))
      return &next->second;
    for (auto local = stack.rbegin(); local != stack.rend(); ++local)
      if (local->holds(address)) return &*local;
    return nullptr;
  }
};

Trace *trace;

} // namespace

extern "C" {

void trace_statics();

// Before the program's own constructors. The trace is never destroyed, so it outlives its destructors too.
__attribute__((constructor(101))) static void start() {
  trace = new Trace;
  trace_statics();
}

void trace_heap(const char *name, uintptr_t start, uint64_t count, uint64_t each) {
  uintptr_t size = count * each;
  if (!start || !size) return;
  trace->lasting.erase(trace->lasting.lower_bound({start}), trace->lasting.lower_bound({start + size}));
  trace->lasting[{start}] = {name, start, size};
}

void trace_static(const char *name, uintptr_t start, uint64_t size) { trace_heap(name, start, 1, size); }
void trace_free(uintptr_t start) { trace->lasting.erase({start}); }
void trace_stack(const char *name, uintptr_t start, uint64_t count, uint64_t each) { trace->stack.push_back({name, start, count * each}); }
uint64_t trace_enter() { return trace->stack.size(); }
void trace_leave(uint64_t mark) { trace->stack.resize(mark); }

void trace_access(const char *site, const char *mode, uintptr_t address, uint64_t length) {
  if (!length) return;
  const Allocation *object = trace->find(address);
  uintptr_t offset = object ? address - object->start : 0;
  if (!trace->seen.insert({uintptr_t(site), uintptr_t(mode), object ? uintptr_t(object->name) : 0, offset}).second) return;
  if (object)
    fprintf(trace->observed, "%s\t%s\t%s\t%zu\n", site, mode, object->name, size_t(offset));
  else
    fprintf(trace->foreign, "%s\t%s\n", site, mode);
}

} // extern "C"
