// Arrays behind member functions, and those of new[].
void use(void *);
[[noreturn]] void fail();

template <class Item, unsigned long Length> struct Array {
  Item items[Length];
  static Item &pick(Item *first, unsigned long index) { return first[index]; }
  Item &operator[](unsigned long index) { return pick(items, index); }
  Item &at(unsigned long index) { if (index >= Length) fail(); return items[index]; }
  unsigned long size() const { return Length; }
};

void members(unsigned index) {
  Array<int, 40> array;
  for (unsigned long i = 0; i < array.size(); i++) array[i] = 0;
  for (unsigned long i = 0; i <= array.size(); i++) array[i] = 0;  // finding: buffer-overflow: 4 bytes past the end of 'array'
  if (index <= 40) array.at(index) = 1;
  use(&array);
}

int *counted(int count) {
  int *cells = new int[count];
  for (int i = 0; i < count; i++) cells[i] = 0;
  for (int i = 0; i <= count; i++) cells[i] = 0;  // finding: buffer-overflow: 4 bytes past the end of the allocation
  return cells;
}
