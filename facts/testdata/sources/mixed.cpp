// Uses what makes compilers write unusual IR, with no headers, so that it builds for any target.
namespace std {
template <class R, class...> struct coroutine_traits { using promise_type = typename R::promise_type; };
template <class P = void> struct coroutine_handle {
  void *frame = nullptr;
  static coroutine_handle from_address(void *frame) noexcept { return {frame}; }
  template <class Q> operator coroutine_handle<Q>() const noexcept { return {frame}; }
};
}

struct Pause {
  bool await_ready() noexcept { return false; }
  void await_suspend(std::coroutine_handle<>) noexcept {}
  void await_resume() noexcept {}
};

struct Task {
  struct promise_type {
    Task get_return_object() { return {}; }
    Pause initial_suspend() { return {}; }
    Pause final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
};

struct Shape {
  virtual ~Shape();
  virtual double area(float scale) const { return scale * 0.1; }
  unsigned sides : 3;
};
Shape::~Shape() {}

template <int N> struct Polygon : virtual Shape {
  double area(float scale) const override { return N * Shape::area(scale); }
};

void report(long);

Task count(int limit) {
  for (int i = 0; i < limit; i++) {
    co_await Pause{};
    report(i);
  }
}

long guarded(const Shape &shape, long *total) {
  static Polygon<5> fallback;
  try {
    Polygon<3> triangle;
    report(shape.area(2) + triangle.area(1));
  } catch (int code) {
    return __atomic_add_fetch(total, code, __ATOMIC_ACQ_REL);
  }
  return fallback.sides;
}
