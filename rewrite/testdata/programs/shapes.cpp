// A little of all that C++ compiles to, for random edits.
struct Degenerate { int side; };
struct Guard { Guard(); ~Guard(); };

struct Shape {
  virtual ~Shape() = default;
  virtual float area() const = 0;
};

namespace plane {
template <int Sides> struct Polygon : Shape {
  float lengths[Sides] = {};
  float area() const override {
    float product = 1;
    for (int side = 0; side < Sides; side++) {
      if (lengths[side] < 0) throw Degenerate{side};
      product *= lengths[side];
    }
    return product;
  }
};
}  // namespace plane

using plane::Polygon;
Shape *unit = new Polygon<2>;

float measure(const Shape &shape, bool &failed) {
  Guard guard;
  try {
    return shape.area() / unit->area();
  } catch (const Degenerate &error) {
    failed = true;
    return error.side;
  }
}
