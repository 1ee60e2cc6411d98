// flags: --target=x86_64-linux-gnu
// The findings are where AddressSanitizer stops a program that calls these functions.

typedef __SIZE_TYPE__ size_t;
void *malloc(size_t), *calloc(size_t, size_t), abort(void);
#define ALLOCATOR(...) __attribute__((malloc, alloc_size(__VA_ARGS__), noinline))

ALLOCATOR(1) void *counted(size_t size) {
  size_t *block = malloc(size + 16);
  if (!block)
    return 0;
  return block + 2;
}

void with_header(void) {
  char *bytes = counted(4);
  bytes[-16] = bytes[3] = 0;
  bytes[-17] = 0;  // finding: out-of-bounds: at offset -17
  bytes[4] = 0;    // finding: out-of-bounds: at offset 4 is outside the allocation, whose size is 4
}

ALLOCATOR(1) void *rounded(size_t size) { return malloc((size + 15) & ~(size_t)15); }

void with_slack(void) {
  char *bytes = rounded(3);
  bytes[15] = 0;
  bytes[16] = 0;  // finding: out-of-bounds
  bytes[-1] = 0;  // finding: out-of-bounds
}

ALLOCATOR(1, 2) void *checked(size_t count, size_t size) {
  if (count == 0)
    count = 1;
  void *block = calloc(count, size);
  if (!block)
    abort();
  return block;
}

void exact(void) {
  int *items = checked(3, sizeof(int));
  items[2] = 0;
  items[3] = 0;  // finding: out-of-bounds
}

int posix_memalign(void **, size_t, size_t);
ALLOCATOR(1) void *or_die(size_t size) {
  void *block = malloc(size);
  if (!block)
    abort();
  return block;
}
ALLOCATOR(1) void *nested(size_t size) { return or_die(size); }
ALLOCATOR(1) void *nested_with_slack(size_t size) { return rounded(size); }
ALLOCATOR(1) void *aligned(size_t size) {
  void *block = 0;
  if (posix_memalign(&block, 16, size))
    abort();
  return block;
}
ALLOCATOR(1) void *aligned_with_header(size_t size) {
  void *block;
  if (posix_memalign(&block, 16, size + 16))
    abort();
  block = (char *)block + 16;
  return block;
}

void through_others(void) {
  char *first = nested(8), *second = aligned(8), *roomy = nested_with_slack(3), *headed = aligned_with_header(8);
  first[7] = second[7] = roomy[15] = headed[-16] = 0;
  first[8] = 0;   // finding: out-of-bounds
  second[8] = 0;  // finding: out-of-bounds
}

static char arena[4096];
size_t used = 64, guard = 32;
ALLOCATOR(1) void *from_arena(size_t size) { return arena + (used += size); }
ALLOCATOR(1) void *guarded(size_t size) { return malloc(size + guard); }

void unknown_room(void) {
  char *carved = from_arena(8), *padded = guarded(8);
  carved[-8] = carved[20] = padded[20] = 0;
}

// Without a body, the attribute still gives the end.
ALLOCATOR(1) void *elsewhere(size_t);

void declared(void) {
  char *theirs = elsewhere(8), *plain = malloc(8);
  theirs[-8] = 0;
  theirs[8] = 0;  // finding: out-of-bounds
  plain[-1] = 0;  // finding: out-of-bounds
}
