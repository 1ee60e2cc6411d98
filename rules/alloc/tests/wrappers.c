// Each call of an allocator wrapper makes an object of its own, also through a pointer.
// rule: alloc.whole_program().
// rule: made(Line, Size) :- alloc.allocation(Call, "heap"), source_position(Call, _, Line, _), alloc.size(Call, Size).
// rule: written(Function, Global) :- alloc.touches(Store, "write", Global), global(Global, "variable", _), cfg.function_of(Store, Function).

typedef __SIZE_TYPE__ size_t;
void *malloc(size_t), *realloc(void *, size_t), abort(void);

static void *checked(size_t size) {
  void *block = malloc(size);
  if (!block) abort();
  return block;
}

static void *grow(void *old, size_t size) { return realloc(old, size); }

void *(*hook)(size_t) = checked;
int a, b, c, d;

// query: made(_, Size)
// row: 16
// row: 24
// row: 32

// query: written(Function, Global)
void first(int **cell) { **cell = 0; }   // row: @first | @a
void second(int **cell) { **cell = 0; }  // row: @second | @b
void third(int **cell) { **cell = 0; }   // row: @third | @c
void fourth(int **cell) { **cell = 0; }  // row: @fourth | @d

int main(void) {
  int **one = checked(16), **two = checked(24), **three = hook(8), **four = hook(8);
  *one = &a, *two = &b, *three = &c, *four = &d;
  first(one), second(grow(two, 32)), third(three), fourth(four);
}
