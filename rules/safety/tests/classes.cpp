struct Shape { int sides = 0; virtual ~Shape() {} };
struct Owner {
  int *cells;
  Owner() : cells(new int[4]()) {}
  ~Owner() { delete[] cells; }
};
bool busy();

int owned() {
  Owner owner;
  return busy() ? owner.cells[0] : 0;
}

int forgotten() {
  int *cells = new int[4]();  // finding: memory-leak
  if (busy()) return 0;
  delete[] cells;
  return cells[0];  // finding: use-after-free
}

void virtually() {
  Shape *shape = new Shape;
  delete shape;
}
