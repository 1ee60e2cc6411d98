// The members of a union have the tag of char, but an access beside them tells which struct they are in.
// Each function asks whether its stores of 1 and of 2 may overlap.
// flags: --target=x86_64-linux-gnu -O1
// rule: stores(Function, Store, Number) :- inst(Store, _, "store"), cfg.function_of(Store, Function), operand(Store, 0, Value), int_value(Value, Number).
// rule: apart(Function) :- stores(Function, Store, 1), stores(Function, Other, 2), !alloc.may_overlap(Store, Other).
// query: apart(Function)

struct value { int kind; union { long number; void *object; } as; };
struct header { int flags, count; };

void kind(struct value *a, struct value *b) { a->kind = 7, a->as.number = 1, b->kind = 2; }  // row: @kind
void other_struct(struct value *a, struct header *b) { a->kind = 7, a->as.number = 1, b->count = 2; }  // row: @other_struct

void same_field(struct value *a, struct value *b) { a->kind = 7, a->as.number = 1, b->kind = 8, b->as.number = 2; }
void pointer_to_member(struct value *a, long *b) { a->kind = 7, a->as.number = 1, *b = 2; }
void bytes(struct value *a, char *b) { a->kind = 7, a->as.number = 1, *b = 2; }

union word { long number; struct header header; };

void only_sometimes(void *a, struct header *b, int is_value) {
  if (is_value) ((struct value *)a)->kind = 7;
  else ((union word *)a)[1].number = 1;
  b->count = 2;
}

struct boxed { int kind; union word as; };

void struct_in_the_union(struct boxed *a, struct header *b) { a->kind = 7, a->as.number = 1, b->count = 2; }

struct pair { int kind; long rest; };
struct leaf { long weight; };
struct link { int mark; };
union either { struct pair pair; struct link link; struct { long padding; struct leaf leaf; } tree; };

void taking_turns(struct pair *a, struct leaf *b) { a->kind = 7, ((union either *)a)->tree.leaf.weight = 1, b->weight = 2; }

void not_overlaid(struct pair *a, struct link *b) { a->kind = 7, ((union either *)a)->pair.rest = 1, b->mark = 2; }  // row: @not_overlaid

struct alike { int kind; long number; };

void begins_alike(struct value *a, struct alike *b) { a->kind = 7, a->as.number = 1, b->number = 2; }
