// Each line with a comment has that error.

struct rs_allocation { const int *p; };
int rsGetElementAt_int(rs_allocation, unsigned x);
float rsGetElementAt_float(rs_allocation, unsigned x);
const void *rsGetElementAt(rs_allocation, unsigned x);
void rsSetElementAt(rs_allocation, void *, unsigned x);
unsigned rsAllocationGetDimX(rs_allocation);
void rsSetObject(rs_allocation *, rs_allocation);
rs_allocation rsCreateAllocation();
extern "C" void replace(rs_allocation *);

rs_allocation a, b, mixed, set, stored, lent, table[2];

static unsigned width(rs_allocation of) {
  return rsAllocationGetDimX(of); // the handle may come from @a or from @b
}

extern "C" unsigned exported(rs_allocation of) {
  return rsAllocationGetDimX(of); // the handle may come from @a or from elsewhere: a caller outside the module, or through a pointer
}

extern "C" void kernel(unsigned x, void *value) {
  rsGetElementAt_int(x ? a : b, x); // the handle may come from @a or from @b
  width(a), width(b), exported(a);
  rs_allocation local = a;
  while (x--) {
    rsAllocationGetDimX(local); // the handle may come from @a or from @b
    local = b;
  }
  rsAllocationGetDimX(x ? b : rsCreateAllocation()); // the handle may come from @b or from elsewhere: a value that is made at run time

  rsGetElementAt(a, x); // untyped access to @a; use rsGetElementAt_TYPE
  rsSetElementAt(b, value, x); // untyped access to @b; use rsSetElementAt_TYPE

  rsGetElementAt_int(mixed, x);
  rsGetElementAt_float(mixed, x); // @mixed is accessed as float here, but as int at errors.cpp:36:3

  rsAllocationGetDimX(set); // the handle comes from @set, which may be reassigned at errors.cpp:40:3
  rsSetObject(&set, a);
  rsAllocationGetDimX(stored); // the handle comes from @stored, which may be reassigned at errors.cpp:42:10
  stored = a;
  rsAllocationGetDimX(lent); // the handle comes from @lent, which may be reassigned at errors.cpp:44:3
  replace(&lent);

  table[x] = b;
  rsAllocationGetDimX(table[0]); // the handle is read from memory that may hold that of @b, which is copied out of sight at errors.cpp:46:12
}
