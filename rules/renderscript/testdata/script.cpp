// A script as RenderScript's front end sees it. Clang gives it the calling conventions of 32-bit
// and of 64-bit ARM, the two forms that scripts are compiled to.

#if __SIZEOF_POINTER__ == 4
struct rs_allocation { const int *p; };
#else
struct rs_allocation { const long *p, *r, *v1, *v2; };
#endif
typedef unsigned char uchar4 __attribute__((ext_vector_type(4)));
typedef long long long4 __attribute__((ext_vector_type(4)));

uchar4 rsGetElementAt_uchar4(rs_allocation, unsigned x);
uchar4 rsGetElementAt_uchar4(rs_allocation, unsigned x, unsigned y);
void rsSetElementAt_uchar4(rs_allocation, uchar4, unsigned x);
long4 rsGetElementAt_long4(rs_allocation, unsigned x);
void rsSetElementAt_int(rs_allocation, int, unsigned x);
unsigned rsAllocationGetDimX(rs_allocation), rsAllocationGetDimY(rs_allocation), rsAllocationGetDimZ(rs_allocation);
unsigned rsAllocationGetDimLOD(rs_allocation), rsAllocationGetDimFaces(rs_allocation);
unsigned char rsGetElementAtYuv_uchar_Y(rs_allocation, unsigned x, unsigned y);
bool rsIsObject(rs_allocation);
void rsSetObject(rs_allocation *, rs_allocation), rsClearObject(rs_allocation *);

rs_allocation unused, image, yuv, wide, counts, shape, lookup, kept, result;

#define HELPER static __attribute__((noinline))

HELPER unsigned height(rs_allocation of) { return rsAllocationGetDimY(of); }
HELPER unsigned depth(const rs_allocation *of) { return rsAllocationGetDimZ(*of); }
HELPER rs_allocation get_result() { return result; }
HELPER void fetch(rs_allocation *into) { *into = kept; }

extern "C" unsigned kernel(unsigned x, unsigned y, long4 *out) {
  rsSetElementAt_int(counts, rsGetElementAtYuv_uchar_Y(yuv, x, y) + rsIsObject(unused), rsAllocationGetDimX(image));
  rsSetElementAt_uchar4(image, rsGetElementAt_uchar4(image, x) + rsGetElementAt_uchar4(image, x, y), x);
  *out = rsGetElementAt_long4(wide, x);

  rs_allocation local = {};
  rsSetObject(&local, shape);
  unsigned sum = rsAllocationGetDimLOD(local);
  rsSetObject(&local, lookup);
  for (unsigned i = 0; i < y; i++) sum += rsAllocationGetDimFaces(local);
  rsClearObject(&local);

  struct { long tag; rs_allocation first, second; } both = {0, image, kept};
  fetch(&local);
  return sum + height(shape) + depth(&lookup) + rsAllocationGetDimX(get_result()) + rsAllocationGetDimY(both.second) + rsAllocationGetDimZ(local);
}

extern "C" unsigned given(rs_allocation by_the_caller) { return rsAllocationGetDimX(by_the_caller); }

extern "C" void destroy() { rsClearObject(&image), rsClearObject(&unused); }
