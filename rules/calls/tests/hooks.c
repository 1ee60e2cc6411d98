// flags: --target=x86_64-linux-gnu
// rule: library.runs_kept("@run_loop", "@add_timer").
// rule: library.runs_kept("@run_once", "@once_hook").
// rule: back(From, To) :- calls.calls_back(Call, To), cfg.function_of(Call, From).

typedef void action(void);
extern action *error_hook, *once_hook;
action parse, run_loop, run_once;
void add_timer(action *), free(void *);
int pthread_once(int *, action *);

static void on_error(void) {}
static void on_timer(void) {}
static void set_up(void) {}

// query: back(From, To), To != "@on_error"
void start(void) { add_timer(on_timer); }  // row: @start | @on_timer
void serve(void) { run_loop(); }           // row: @serve | @on_timer

// This is how std::call_once works.
// row: @lazily | @run_once
// row: @lazily | @set_up
void lazily(int *done) { once_hook = set_up, pthread_once(done, run_once); }

// Nothing says which function of the library reads this variable.
// query: back(From, "@on_error")
// row: @start
// row: @serve
// row: @read
void configure(void *old) { error_hook = on_error, free(old); }
void read(void) { parse(); }
