// rule: protocol.event(/lock, Call, Mutex, /acquire) :- call(Call, "@lock"), call_arg(Call, 0, Mutex).
// rule: protocol.step(/lock, /start, /acquire, /held). protocol.report(/lock, "lock").
// query: protocol.violation(/lock, Inst, State, Event), cfg.function_of(Inst, Function) |> do fn:group_by(Function, State, Event)
// row: @again | /held | /acquire
void lock(int *);

static void take(int *mutex) {
  lock(mutex);  // step: the event is 'acquire'
}

static void again(int *mutex) {
  lock(mutex);  // step: the event is 'acquire'
}

void run(int *mutex, int x) {
  take(mutex);  // step: 'take' returns here
  if (x)        // step: the branch to line 20 is taken
    // step: 'again' is called
    // finding: lock
    again(mutex);
}
