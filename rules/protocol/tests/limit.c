// rule: protocol.event(/lock, Call, Mutex, /acquire) :- call(Call, "@lock"), call_arg(Call, 0, Mutex).
// rule: protocol.step(/lock, /start, /acquire, /held). protocol.report(/lock, "lock").
void lock(int *);

void crowd(int *mutex, int **copies) {
  lock(mutex);
  copies[0] = copies[1] = copies[2] = copies[3] = copies[4] = copies[5] = copies[6] = copies[7] = mutex;
  lock(copies[8]);  // finding: lock: too many names
}
