// The nearest cause of an unknown pointer or an escape, with its line and its cure.
// rule: alloc.whole_program().
// rule: line(Place, Line) :- alloc.why_escaped(_, Place, _, _), :string:captures(Place, "causes.c:([0-9]+)$", [Line]).

void publish(int **);
int *lookup(void);
int counter, spare, *cell = &counter;
extern int *elsewhere;

int main(void) {
  publish(&cell);
  *cell = 1;
  int *found = lookup();
  *found = 2;
  *elsewhere = 3;
  __asm__("" : : "r"(&spare));
}

// rule: escaped(Object, Line, Reason) :- alloc.why_escaped(Object, Place, Reason, _), line(Place, Line), alloc.allocation(Object, _).
// query: escaped(Object, Line, Reason)
// row: @cell | 11 | publish has no body and no model
// row: @counter | 11 | publish has no body and no model
// row: @spare | 16 | inline assembly is unknown code

// rule: unknown(Line, Reason, Cure) :- inst(Store, _, "store"), alloc.why_unknown(Store, _, Reason, Cure), source_position(Store, _, Line, _).
// query: unknown(Line, Reason, Cure)
// row: 12 | publish has no body and no model | load its module, or -D alloc.harmless=@publish if it only reads
// row: 14 | lookup has no body and no model | load its module, or -D alloc.allocator=@lookup if it returns new memory
// row: 15 | elsewhere is defined in none of the modules | load its module
