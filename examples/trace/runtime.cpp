// The runtime of trace.mg, for 64-bit programs with the GNU C library. When the program exits, it adds each
// distinct observation once to the .facts files that check.mg declares, in the folder where the program started.
//
// Its containers hold types of its own, so that the linker cannot replace their code with a traced copy.

#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <mutex>
#include <numeric>
#include <unordered_map>
#include <unordered_set>
#include <vector>

namespace {

using Name = const char *;

// Four words that identify something.
struct Key {
  uintptr_t words[4];
  template <class... Parts> Key(Parts... parts) : words{uintptr_t(parts)...} {}
  bool operator==(const Key &other) const { return !memcmp(words, other.words, sizeof words); }
  size_t operator()(const Key &key) const { return ((key.words[0] * 8191 + key.words[1]) * 8191 + key.words[2]) * 8191 + key.words[3]; }
};

struct Address {
  uintptr_t value;
  bool operator<(const Address &other) const { return value < other.value; }
};

// What an allocation is called. A block of the heap gains a name from each call that hands it out,
// since an analysis may take any of them for its allocator.
struct Origin {
  const Origin *earlier;
  Name name;
  uintptr_t shift;
  uint64_t number; // The same in every run.
};

struct Allocation {
  uintptr_t start, size;
  uint64_t serial;
  const Origin *origin;
};

// Offsets that span the same strided interval as all that were added.
struct Witnesses {
  struct Offset { uintptr_t value; };
  std::vector<Offset> strides;
  uintptr_t least, greatest, stride = 0;

  explicit Witnesses(uintptr_t first) : strides{{first}}, least(first), greatest(first) {}
  void add(uintptr_t offset) {
    if (stride != 1 && (stride ? (offset - least) % stride || offset < least : offset != least)) {
      uintptr_t finer = std::gcd(stride, offset < least ? least - offset : offset - least);
      if (finer != stride) strides.push_back({offset});
      stride = finer;
    }
    least = std::min(least, offset), greatest = std::max(greatest, offset);
  }
};

struct Touch {
  Name site;
  uintptr_t start, end;
};

struct Frame {
  struct Local { uintptr_t start; uint64_t serial; };
  std::vector<Local> locals;
  Name call = nullptr; // Its last call, of target, when the last allocation had the number serial.
  uintptr_t target = 0;
  uint64_t serial = 0;
  int touches_left = 0;
  std::unordered_map<Key, std::vector<Touch>, Key> touches; // By allocation and word.
};

// Comparing the accesses of a frame is dear. So it is done for a function's first runs and then for a sample, each up to a limit.
constexpr uint64_t compared_runs = 500, compared_one_in = 211;
constexpr int compared_touches = 30000;
constexpr uintptr_t compared_bytes = 256;

struct Trace {
  std::mutex mutex;
  uint64_t serial = 0;
  std::map<Address, Allocation> allocations;
  std::unordered_map<Key, Origin, Key> origins;
  std::unordered_map<Key, Witnesses, Key> accesses;
  std::unordered_map<Key, uint64_t, Key> runs;
  std::unordered_set<Key, Key> written;
  FILE *observed = open("observed.facts"), *foreign = open("foreign.facts"), *named = open("named.facts"), *renamed = open("renamed.facts"),
       *met = open("met.facts"), *called = open("called.facts"), *entered = open("entered.facts");

  // Lines are written whole, so a program that is killed or forks leaves no broken one.
  static FILE *open(const char *path) {
    FILE *file = fopen(path, "ae");
    if (!file) perror(path), abort();
    setlinebuf(file);
    return file;
  }

  void write_once(FILE *file, Name first, Name second) {
    if (written.insert(Key{file, first, second}).second) fprintf(file, "%s\t%s\n", first, second);
  }

  const Origin *origin(const Origin *earlier, Name name, uintptr_t shift) {
    auto [entry, is_new] = origins.try_emplace({earlier, name, shift}, Origin{earlier, name, shift, earlier ? earlier->number : 0});
    Origin &made = entry->second;
    if (!is_new) return &made;
    for (Name letter = name; *letter; letter++) made.number = made.number * 1000003 + *letter;
    made.number = (made.number * 1000003 + shift) * 0x9e3779b97f4a7c15 >> 1;
    fprintf(named, "%lu\t%s\t%lu\n", made.number, name, shift);
    if (earlier) fprintf(renamed, "%lu\t%lu\n", earlier->number, made.number);
    return &made;
  }

  Allocation *find(uintptr_t address) {
    auto next = allocations.upper_bound({address});
    if (next == allocations.begin()) return nullptr;
    Allocation &before = (--next)->second;
    return address - before.start < before.size ? &before : nullptr;
  }

  void add(uintptr_t start, uintptr_t size, Name name) {
    if (!start || !size) return;
    if (Allocation *old = find(start)) allocations.erase({old->start});
    allocations.erase(allocations.lower_bound({start}), allocations.lower_bound({start + size}));
    allocations[{start}] = {start, size, ++serial, name ? origin(nullptr, name, 0) : nullptr};
  }

  void hand_out(const Frame &frame, uintptr_t address) {
    Allocation *block = frame.serial < serial ? find(address) : nullptr;
    if (!block || block->serial <= frame.serial) return;
    for (const Origin *known = block->origin; known; known = known->earlier)
      if (known->name == frame.call) return;
    block->origin = origin(block->origin, frame.call, address - block->start);
  }

  void compare(Frame &frame, const Allocation *object, Touch touch) {
    for (uintptr_t word = touch.start / 8; word * 8 < touch.end; word++) {
      auto &earlier = frame.touches[{object ? object->serial : 0, word}];
      bool repeated = false;
      for (const Touch &other : earlier) repeated |= other.site == touch.site && other.start == touch.start;
      if (repeated) return;
      for (const Touch &other : earlier)
        if (other.start < touch.end && touch.start < other.end) write_once(met, std::min(other.site, touch.site), std::max(other.site, touch.site));
      earlier.push_back(touch);
    }
  }

  void finish() {
    for (auto &[key, offsets] : accesses) {
      offsets.strides.insert(offsets.strides.end(), {{offsets.least}, {offsets.greatest}});
      for (auto offset : offsets.strides)
        if (written.insert(Key{key.words[0], key.words[1], key.words[2], offset.value}).second)
          fprintf(observed, "%s\t%s\t%lu\t%lu\n", Name(key.words[0]), Name(key.words[1]), reinterpret_cast<const Origin *>(key.words[2])->number, offset.value);
    }
  }
};

Trace *trace;
thread_local std::vector<Frame> *frames;
thread_local bool reporting;

// Runs a report alone. The runtime's own allocations are not reported, nor is a signal handler that interrupts it.
template <class Report> void report(Report run) {
  if (!trace || reporting) return;
  reporting = true;
  {
    std::lock_guard lock(trace->mutex);
    run();
  }
  reporting = false;
}

void unwind(uint64_t depth) {
  for (; frames->size() > depth; frames->pop_back())
    for (auto local : frames->back().locals)
      if (Allocation *object = trace->find(local.start); object && object->serial == local.serial) trace->allocations.erase({local.start});
}

template <class Report> void report_in(uint64_t depth, Report run) {
  report([&] {
    unwind(depth);
    run(frames->back());
  });
}

void *made(void *block, size_t size) {
  report([&] { trace->add(uintptr_t(block), size, nullptr); });
  return block;
}

void forget(void *block) {
  report([&] { trace->allocations.erase({uintptr_t(block)}); });
}

// These run before the program's own constructors, and after its destructors.
__attribute__((constructor(101))) void start() { trace = new Trace; }
__attribute__((destructor(101))) void finish() { report([] { trace->finish(); }); }

} // namespace

extern "C" {

void trace_statics();

void trace_static(Name name, uintptr_t start, uint64_t size) {
  if (Allocation *known = trace->find(start); !known || !known->origin || known->origin->name != name) trace->add(start, size, name);
}

uint64_t trace_enter(Name function, uintptr_t address) {
  uint64_t depth = 0;
  report([&] {
    if (!frames) frames = new std::vector<Frame>, trace_statics(); // Each thread has its own thread_local variables.
    if (frames->empty() || frames->back().target != address)
      trace->write_once(trace->entered, !frames->empty() && frames->back().call ? frames->back().call : function, function);
    uint64_t run = trace->runs[{function}]++;
    frames->emplace_back().touches_left = run < compared_runs || run % compared_one_in == 0 ? compared_touches : 0;
    depth = frames->size();
  });
  return depth;
}

// next is the target of a tail call, whose frame takes the place of this one.
void trace_leave(uint64_t depth, uintptr_t next) {
  report([&] {
    unwind(depth - 1);
    if (next && !frames->empty()) frames->back().target = next;
  });
}

void trace_local(Name name, uintptr_t start, uint64_t count, uint64_t each) {
  report([&] {
    trace->add(start, count * each, name);
    frames->back().locals.push_back({start, trace->serial});
  });
}

void trace_access(uint64_t depth, Name site, Name mode, uintptr_t address, uint64_t length) {
  if (length) report_in(depth, [&](Frame &frame) {
    const Allocation *object = trace->find(address);
    if (object && object->origin)
      trace->accesses.try_emplace({site, mode, object->origin}, address - object->start).first->second.add(address - object->start);
    else
      trace->write_once(trace->foreign, site, mode);
    if (frame.touches_left) frame.touches_left--, trace->compare(frame, object, {site, address, address + std::min(length, compared_bytes)});
  });
}

void trace_call(uint64_t depth, Name site, uintptr_t target, int indirect) {
  report_in(depth, [&](Frame &frame) {
    frame.call = site, frame.target = target, frame.serial = trace->serial;
    if (!indirect) return;
    if (const Allocation *function = trace->find(target); function && function->origin)
      trace->write_once(trace->called, site, function->origin->name);
    else
      trace->write_once(trace->foreign, site, "call");
  });
}

void trace_returned(uint64_t depth, uintptr_t result) {
  report_in(depth, [&](Frame &frame) { trace->hand_out(frame, result); });
}

void trace_stored(uint64_t depth, const char *out) {
  report_in(depth, [&](Frame &frame) {
    uintptr_t result;
    if (!trace->find(uintptr_t(out) + sizeof result - 1)) return;
    memcpy(&result, out, sizeof result);
    trace->hand_out(frame, result);
  });
}

// These take the place of the C library's, which calls them too, as for strdup and operator new.

void *__libc_malloc(size_t), *__libc_calloc(size_t, size_t), *__libc_realloc(void *, size_t), *__libc_memalign(size_t, size_t), __libc_free(void *);

void *malloc(size_t size) noexcept { return made(__libc_malloc(size), size); }
void *calloc(size_t count, size_t each) noexcept { return made(__libc_calloc(count, each), count * each); }
void *aligned_alloc(size_t alignment, size_t size) noexcept { return made(__libc_memalign(alignment, size), size); }
int posix_memalign(void **out, size_t alignment, size_t size) noexcept { return (*out = aligned_alloc(alignment, size)) ? 0 : ENOMEM; }
void free(void *block) noexcept { forget(block), __libc_free(block); }

void *realloc(void *block, size_t size) noexcept {
  void *moved = nullptr;
  if (!trace || reporting) return __libc_realloc(block, size);
  report([&] { // No other thread may be given the old block before it is forgotten.
    moved = __libc_realloc(block, size);
    if (moved || !size) trace->allocations.erase({uintptr_t(block)});
    trace->add(uintptr_t(moved), size, nullptr);
  });
  return moved;
}

} // extern "C"
