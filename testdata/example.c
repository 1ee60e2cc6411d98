// example.ll is this file after:
//   clang -S -emit-llvm -Xclang -disable-O0-optnone -fno-discard-value-names -fno-ident example.c -o - | opt -S -passes=sroa,simplifycfg

struct point { char tag; double x, y; };
struct tree { struct tree *left, *right; struct point at; };

int height(const struct tree *t) {
  if (!t) return 0;
  int left = height(t->left), right = height(t->right);
  return 1 + (left > right ? left : right);
}

double weigh(double);

double total(const struct point *grid, int rows, int columns) {
  double sum = 0;
  for (int r = 0; r < rows; r++)
    for (int c = 0; c < columns; c++)
      sum += weigh(grid[r * columns + c].y);
  return sum;
}

int main(void) {
  struct tree leaf = {0};
  return height(&leaf) + (int)total(&leaf.at, 1, 1);
}
