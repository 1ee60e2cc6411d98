// Compares the trees that observe.mg hands over with the bytes of a running program. It prints each
// entry that is false, and at the end how many it could judge.
#define JUDGE
#include "values.h"

#include <csetjmp>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace {

using Byte = unsigned char;

struct Entry {
  std::vector<long> path;
  std::string type, text;
};

// A pointer in memory, and its value.
struct Link {
  const Byte *slot, *target;
};

// Memory of another type than an entry says. It is excused if it gets that type before it is
// read through the value and before the function ends, or if the pointer that led to it is replaced.
struct Doubt {
  const Byte *at;
  Link link;
  const Entry *entry;
  const char *value;
  int depth;
};

std::map<const Byte *, const Byte *> objects;  // from start to end
std::vector<Doubt> doubts;
std::set<std::string> faults;
std::set<std::pair<const char *, const Entry *>> confirmed;
int depth;

const std::map<Byte, std::string> typesOfByte = {
    {0x5d, "Float@double"}, {0x2f, "Float@float"}, {0x0b, "Integer"},
    {0x47, "Float@double or Integer"}, {0x23, "Float@float or Integer"}};

long width(const std::string &type) { return type == "Integer" ? 1 : type == "Float@float" ? 4 : 8; }

const Byte *pointerAt(const Byte *at) {
  const Byte *pointer;
  std::memcpy(&pointer, at, sizeof pointer);
  return pointer;
}

// The end of the object that a pointer leads into, or null.
const Byte *endOf(const Byte *pointer) {
  auto after = objects.upper_bound(pointer);
  return after != objects.begin() && pointer < (--after)->second ? after->second : nullptr;
}

// What a byte was made as. It is empty for zeros, padding and the results of conversions.
std::string madeAs(const Byte *at) {
  const Byte *word = at - reinterpret_cast<size_t>(at) % 8, *half = at - reinterpret_cast<size_t>(at) % 4;
  if (endOf(pointerAt(word))) return "Pointer";
  auto known = typesOfByte.find(*at);
  return known != typesOfByte.end() && std::memcmp(half, half + 1, 3) == 0 ? known->second : "";
}

// The type of the first byte that is not of the entry's.
std::string contradiction(const Byte *at, const Entry &entry) {
  for (long i = 0; i < width(entry.type); i++)
    if (auto made = madeAs(at + i); !made.empty() && made.find(entry.type) == std::string::npos) return made;
  return "";
}

void blame(const Doubt &doubt) {
  faults.insert(std::string(doubt.value) + " " + doubt.entry->text + " is " + contradiction(doubt.at, *doubt.entry));
}

template <class Due> void settle(Due due) {
  std::erase_if(doubts, [&](const Doubt &doubt) {
    if (contradiction(doubt.at, *doubt.entry).empty()) return true;
    if (doubt.link.slot && pointerAt(doubt.link.slot) != doubt.link.target) return true;
    if (due(doubt)) blame(doubt);
    return due(doubt);
  });
}

void follow(const char *value, const Entry &entry, size_t step, const Byte *start, const Byte *end, Link link) {
  bool last = step + 1 == entry.path.size();
  long offset = entry.path[step], size = last ? width(entry.type) : 8;
  for (const Byte *at = start + (offset < 0 ? 0 : offset); at + size <= end; at += size) {
    if (!last) {
      if (const Byte *target = pointerAt(at); endOf(target))
        follow(value, entry, step + 1, target, endOf(target), step == 1 ? Link{at, target} : link);
    } else if (contradiction(at, entry).empty()) {
      if (!madeAs(at).empty()) confirmed.insert({value, &entry});
    } else if (step == 0) {
      blame({at, link, &entry, value, depth});
    } else {
      doubts.push_back({at, link, &entry, value, depth});
    }
    if (offset >= 0) break;
  }
}

const std::vector<Entry> &entries(const char *tree) {
  static std::map<const char *, std::vector<Entry>> parsed;
  auto [found, isNew] = parsed.try_emplace(tree);
  for (const char *start = tree; isNew && (start = std::strchr(start, '[')); start++) {
    Entry entry;
    char *rest = const_cast<char *>(start);
    while (*rest != ']') entry.path.push_back(std::strtol(rest + 1, &rest, 10));
    entry.type.assign(rest + 2, std::strcspn(rest + 2, ",}"));
    entry.text = std::string(start, rest + 2 - start) + entry.type;
    found->second.push_back(entry);
  }
  return found->second;
}

template <class T> T filledWith(Byte byte) {
  T value;
  std::memset(&value, byte, sizeof value);
  return value;
}

double doubles[2] = {A_DOUBLE, A_DOUBLE};
long long longs[2] = {A_LONG, A_LONG};

}  // namespace

extern "C" {

double the_double = A_DOUBLE, twice_double = 2 * A_DOUBLE, *the_doubles = doubles, punned_double = filledWith<double>(0x47);
float the_float = A_FLOAT, twice_float = 2 * A_FLOAT, punned_float = filledWith<float>(0x23);
long long the_long = A_LONG, twice_long = 2 * A_LONG, *the_longs = longs;
int the_int = A_INT, twice_int = 2 * A_INT, two = 2;
volatile double out_double;
volatile float out_float;
volatile long long out_long;
volatile int out_int;
double *volatile out_doubles;
long long *volatile out_longs;
std::jmp_buf way_out;

void judge_object(const Byte *start, long size) {
  if (endOf(start)) objects.erase(--objects.upper_bound(start));
  objects.erase(objects.lower_bound(start), objects.lower_bound(start + size));
  objects[start] = start + size;
}

void judge_new_object(Byte *start, long size) {
  settle([&](const Doubt &doubt) { return doubt.at >= start && doubt.at < start + size; });
  std::memset(start, 0, size);
  judge_object(start, size);
}

void judge_value(const char *value, const char *tree, const Byte *bytes, long size) {
  alignas(8) Byte alone[128] = {};
  std::memcpy(alone, bytes, size);
  settle([](const Doubt &) { return false; });
  for (const Entry &entry : entries(tree)) follow(value, entry, 0, alone, alone + size, {});
}

void judge_read(const char *value, const Byte *start, long size) {
  settle([&](const Doubt &doubt) { return doubt.value == value && doubt.depth == depth && doubt.at >= start && doubt.at < start + size; });
}

void judge_enter() { depth++; }

void judge_leave() {
  settle([](const Doubt &doubt) { return doubt.depth >= depth; });
  depth--;
}

void fail() {
  settle([](const Doubt &) { return true; });
  std::longjmp(way_out, 1);
}

void fail_quietly() { fail(); }

void require(int holds) {
  if (!holds) fail();
}

void attempt(void (*scenario)(int)) {
  for (volatile int tag = 0; tag < 2; tag = tag + 1) {
    try {
      if (!setjmp(way_out)) scenario(tag);
    } catch (int) {
      settle([](const Doubt &) { return true; });
    }
  }
}

void scenarios();

}  // extern "C"

int main() {
  judge_object(reinterpret_cast<Byte *>(doubles), sizeof doubles);
  judge_object(reinterpret_cast<Byte *>(longs), sizeof longs);
  scenarios();
  for (const std::string &fault : faults) std::puts(fault.c_str());
  std::printf("%zu\n", confirmed.size());
}
