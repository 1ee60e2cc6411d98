// What only looks like a proof, beside what is one.
// flags: --target=x86_64-linux-gnu -O2 -g0 -fno-discard-value-names
// query: function(Function, _), types.proven_result(Function, Tree), Tree != "{}"
// row: @after_check | {[-1]:Float@double}
// row: @after_call | {[-1]:Float@double}
// row: @unchecked | {[-1]:Float@double}
// query: param(Param, _, 0), types.proven_tree(Param, Tree), Tree != "{}"
// row: @two_floats:%x | {[-1]:Float@float}
// row: @after_check:%p | {[-1]:Pointer}
// row: @after_call:%p | {[-1]:Pointer}
// row: @unchecked:%p | {[-1]:Pointer, [-1,0]:Float@double}
// row: @retyped:%cell | {[-1]:Pointer}

union wide { double d; float f[2]; };
union cell { double d; long l; };
union reference { double *p; long l; };
_Noreturn void give_up(void);
void require(int);
double out;

union wide two_floats(float x) { return (union wide){.f = {x + 1, x + 2}}; }
void passed_on(union wide w, union wide *to) { *to = w; }
void speculated(union cell c, int tag) { out = tag ? c.d + 1 : 0; }
void maybe_pointer(union reference r, int tag) { if (tag) out = *r.p; }

double after_check(void *p, int tag) { if (tag) give_up(); return *(double *)p + 1; }
double after_call(void *p, int tag) { require(tag); return *(double *)p + 1; }
double unchecked(void *p) { return *(double *)p + 1; }

long retyped(union cell *cell, double x) { long old = cell->l; cell->d = x + 1; return old; }
