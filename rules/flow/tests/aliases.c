// rule: flow.source(/test, Call) :- flow.calls(Call, "input").
// rule: flow.source_memory(/test, Call, Buffer) :- flow.argument(Call, "fill", 0, Buffer).
// rule: flow.sink(/test, Call, Value) :- :list:member(Name, ["use", "use_text"]), flow.argument(Call, Name, 0, Value).
// rule: finding("reached", Inst, "") :- flow.reaches(/test, _, Inst).
#include <stdlib.h>
#include <string.h>

int input(void);
void fill(char *buffer);
void use(long value);
void use_text(const char *text);
int coin(void);

#define APART __attribute__((noinline))

struct buffer { long length; char *data; };
struct parser { int line; struct buffer *buffer; };

void stored_before_the_write(struct buffer *buffer) {
  char text[16];
  buffer->data = text;
  fill(text);
  use_text(buffer->data);  // finding: reached
}

void written_through_the_copy(struct buffer *buffer) {
  char text[16] = "";
  buffer->data = text;
  coin();
  fill(buffer->data);
  use_text(text);  // finding: reached
}

void loaded_before_the_write(struct parser *parser) {
  char *early = parser->buffer->data;
  coin();
  fill(parser->buffer->data);
  use_text(early);  // finding: reached
}

void replaced_pointer(struct buffer *buffer) {
  char text[16], *old = buffer->data;
  fill(text);
  buffer->data = text;
  use_text(old);
}

void cleaned_through_the_copy(struct parser *parser) {
  fill(parser->buffer->data);
  strcpy(parser->buffer->data, "ls");
  use_text(parser->buffer->data);
}

void either(char *one, char *other) {
  fill(coin() ? one : other);
  use_text(other);  // finding: reached
}

void neighbours_in_a_choice(char *one, char *other) {
  char *chosen = coin() ? one : other;
  fill(one);
  use_text(chosen);  // finding: reached
  use_text(other);
}

APART char *data_of(struct parser *parser) { return parser->buffer->data; }
APART void attach(struct buffer *buffer, char *data) { buffer->data = data; }
APART long *length_of(struct buffer *buffer) { return &buffer->length; }
APART struct buffer *wrap(char *data) {
  struct buffer *buffer = malloc(sizeof *buffer);
  buffer->data = data;
  return buffer;
}

void getter(struct parser *parser, struct parser *other) {
  fill(data_of(parser));
  use_text(parser->buffer->data);  // finding: reached
  use_text(data_of(other));
}

void reference(struct buffer *buffer) {
  *length_of(buffer) = input();
  use(buffer->length);  // finding: reached
}

void setter(void) {
  char one[8], other[8] = "";
  struct buffer first, second;
  attach(&first, one);
  attach(&second, other);
  fill(one);
  use_text(first.data);  // finding: reached
  use_text(second.data);
}

void constructor(void) {
  char text[8];
  struct buffer *buffer = wrap(text);
  fill(text);
  use_text(buffer->data);  // finding: reached
}

APART void put(struct buffer *cursor, char byte) { *cursor->data++ = byte; }

void cursor(void) {
  char text[8];
  struct buffer cursor = {0, text};
  while (coin()) put(&cursor, input());
  use_text(text);  // finding: reached
}

char storage[16];
struct buffer preset = {0, storage};

void initial_value(void) {
  fill(storage);
  use_text(preset.data);  // finding: reached
}

APART void both(char *to, const char *from) {
  fill(to);
  use_text(from);  // finding: reached
}

void same_argument_twice(void) {
  char text[8];
  both(text, text);
}

APART void part_and_whole(char *part, struct buffer *whole) {
  fill(part);
  use_text(whole->data);  // finding: reached
}

void argument_behind_another(struct buffer *buffer) { part_and_whole(buffer->data, buffer); }

struct settings { char *name; long numbers[8]; };
void keep(struct settings *settings);

void copied_struct(struct settings *original) {
  struct settings copy = *original;
  keep(&copy);
  fill(copy.name);
  use_text(original->name);  // finding: reached
}

APART void share(struct buffer *to, struct buffer *from) { to->data = from->data; }

void shared_by_a_callee(struct buffer *one, struct buffer *other) {
  share(one, other);
  fill(other->data);
  use_text(one->data);  // finding: reached
}

char *start, *position;
APART void allocate(void) { position = start = malloc(8); }

void shared_by_globals(void) {
  fill(position);
  use_text(start);  // finding: reached
}
