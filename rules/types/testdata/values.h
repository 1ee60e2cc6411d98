// What the random programs compute with. Every byte of a value tells which type it was made as,
// whatever the compiler does with it: a double is 0x5d5d5d5d5d5d5d5d, a float 0x2f2f2f2f, an
// integer 0x0b0b0b0b. The arithmetic is `twice - x`, which keeps those bytes.
#define A_DOUBLE 0x1.d5d5d5d5d5d5dp+470
#define A_FLOAT 0x1.5e5e5ep-33f
#define A_LONG 0x0b0b0b0b0b0b0b0bLL
#define A_INT 0x0b0b0b0b

#ifdef __cplusplus
extern "C" {
#endif

extern double the_double, twice_double, *the_doubles;
extern float the_float, twice_float;
extern long long the_long, twice_long, *the_longs;
extern int the_int, twice_int;

// Bits that are made as one type and computed with as another, and so are rightly called either.
extern double punned_double;
extern float punned_float;

extern volatile double out_double;
extern volatile float out_float;
extern volatile long long out_long;
extern volatile int out_int;
extern double *volatile out_doubles;
extern long long *volatile out_longs;

extern int two;

// Ways for a check to fail. Each ends the scenario.
__attribute__((noreturn)) void fail(void);
void fail_quietly(void);
void require(int holds);
#ifndef JUDGE
extern char way_out[];
void exit(int), abort(void), longjmp(void *, int);
void *malloc(__SIZE_TYPE__);
#endif

// Runs a scenario with the tags 0 and 1.
void attempt(void (*scenario)(int tag));

#ifdef __cplusplus
}
#endif
