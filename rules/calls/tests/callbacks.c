// flags: --target=x86_64-linux-gnu
// rule: back(From, To) :- calls.calls_back(Call, To), cfg.function_of(Call, From).

typedef int order(const void *, const void *);
void qsort(void *, unsigned long, unsigned long, order *), exit(int), free(void *), *dlsym(void *, const char *);
int atexit(void (*)(void));

static int by_name(const void *a, const void *b) { return 0; }
static int by_size(const void *a, const void *b) { return 0; }
int by_lookup(const void *a, const void *b) { return 0; }
static void flush(void) {}
static void on_data(void) {}

// query: back(From, To)

void sort(void *rows) { qsort(rows, 2, 8, by_name); }  // row: @sort | @by_name

static void sort_with(void *rows, order *compare) { qsort(rows, 2, 8, compare); }  // row: @sort_with | @by_size
void sort_by_size(void *rows) { sort_with(rows, by_size); }

// row: @sort_somehow | @by_name
// row: @sort_somehow | @by_size
// row: @sort_somehow | @by_lookup
void sort_somehow(void *rows) { qsort(rows, 2, 8, dlsym(0, "by_lookup")); }

void start(void) { atexit(flush); }  // row: @start | @flush
void stop(void) { exit(0); }         // row: @stop | @flush

// Of a function without a model, nothing is known but what it is given.
struct events { void (*on_data)(void); };
struct client { int port; struct events *events; };
void connect_to(struct client *), log_number(int);

void serve(void) {
  struct events events = {on_data};
  struct client client = {80, &events};
  connect_to(&client);  // row: @serve | @on_data
}

void quiet(struct client *client) { log_number(1), free(client); }

// query: calls.may_reach("@sort_by_size", Function)
// row: @sort_with
// row: @qsort
// row: @by_size
