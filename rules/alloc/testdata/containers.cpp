// Pointers that pass through the nodes of the standard containers.
#include <list>
#include <map>

int cells[8], spare;
volatile int sink, count = 8;

int main() {
  std::map<int, int *> sorted, other;
  for (int key = 0; key < count; key++) sorted[key * 5 % 8] = &cells[key];
  other[1] = &spare;
  sorted.erase(3);
  sorted.swap(other);
  for (auto &entry : other) *entry.second = entry.first;
  for (auto entry = sorted.rbegin(); entry != sorted.rend(); ++entry) sink = *entry->second;

  std::list<int *> first{&cells[0], &cells[1]}, second{&spare};
  first.splice(first.begin(), second);
  first.reverse();
  first.swap(second);
  second.pop_front();
  for (int *cell : second) sink = *cell;
}
