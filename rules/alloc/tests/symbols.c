// What dlsym finds is unknown code if the program spells it, and is not run at all if only the input names it.
// flags: --target=x86_64-linux-gnu
// rule: alloc.whole_program().
// rule: lets_go(Function) :- alloc.escaped(Object), alloc.allocation(Object, "stack"), cfg.function_of(Object, Function).
// rule: leaves(Function) :- alloc.unknown_call(Call), alloc.calls_symbol(Call), cfg.function_of(Call, Function).
// rule: reads(Function, Kind) :- inst(Load, _, "load"), value_type(Load, "i8"), alloc.touches(Load, _, Object), alloc.allocation(Object, Kind), cfg.function_of(Load, Function).

void *dlopen(const char *, int), *dlsym(void *, const char *);
typedef char *routine(void *);
static const char *const symbols[] = {"open_device", "close_device"};
static void *driver;

static routine *find(void *file, const char *symbol) { return dlsym(file, symbol); }
static char *idle(void *data) { return 0; }

// query: lets_go(Function)

static void by_symbol(char *path) { int data; ((routine *)dlsym(dlopen(path, 1), "start"))(&data); }  // row: @by_symbol
static void by_table(char *path, int index) { int data; find(dlopen(path, 1), symbols[index])(&data); }  // row: @by_table
static void by_file(char *symbol) { int data; ((routine *)dlsym(driver, symbol))(&data); }  // row: @by_file
static void next_in_line(char *symbol) { int data; ((routine *)dlsym((void *)-1, symbol))(&data); }  // row: @next_in_line

static void plug_in(char *path, char *symbol) {
  int data;
  routine *routines[] = {idle, dlsym(dlopen(path, 1), symbol)};
  routines[path == symbol](&data);
}

static char edit_line(void) {
  char prompt[] = "> ";
  return *((routine *)dlsym(dlopen("libreadline.so", 1), "readline"))(prompt);
}

int main(int count, char **words) {
  driver = dlopen("libdriver.so", 1);
  by_symbol(words[1]), by_table(words[1], count), by_file(words[2]), next_in_line(words[2]), plug_in(words[1], words[2]);
  return edit_line();
}

// query: leaves(Function)
// row: @by_symbol
// row: @by_table
// row: @by_file
// row: @next_in_line
// row: @plug_in
// row: @edit_line

// query: reads(Function, Kind)
// row: @edit_line | library
