// rule: protocol.event(/lock, Call, Mutex, /acquire) :- call(Call, "@pthread_mutex_lock"), call_arg(Call, 0, Mutex).
// rule: protocol.event(/lock, Call, Mutex, /release) :- call(Call, "@pthread_mutex_unlock"), call_arg(Call, 0, Mutex).
// rule: protocol.step(/lock, /start, /acquire, /held). protocol.step(/lock, /held, /release, /start).
// rule: protocol.must_leave(/lock, /held). protocol.report(/lock, "lock").
extern "C" int pthread_mutex_lock(void *), pthread_mutex_unlock(void *);
int busy();

// As in the C++ library, the result goes through a wrapper and is then tested.
struct Mutex {
  int word;
  int try_hard() { return pthread_mutex_lock(&word); }
  void lock() { if (int error = try_hard()) throw error; }
  void unlock() { pthread_mutex_unlock(&word); }
};

struct Guard {
  Mutex &mutex;
  Guard(Mutex &mutex) : mutex(mutex) { mutex.lock(); }
  ~Guard() { mutex.unlock(); }
};

struct Queue { int size; Mutex mutex; };

struct Handle {
  Queue *queue;
  Queue *operator->() const { return queue; }
};

static int size(Queue &queue) {
  Guard guard(queue.mutex);
  return busy() ? 0 : queue.size;
}

void nested(Queue &queue) {
  Guard guard(queue.mutex);
  size(queue);  // finding: lock: 'acquire'
}

void by_hand(Queue &queue) {
  queue.mutex.lock();  // finding: lock: left
  if (busy()) return;
  queue.mutex.unlock();
}

void through_handle(Handle &handle) {
  handle->mutex.lock();
  busy();
  handle->mutex.unlock();
}
