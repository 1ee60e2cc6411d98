// flags: --target=x86_64-linux-gnu
// rule: reached(Name) :- calls.virtual(Call), calls.may_call(Call, Function), names.symbol(Function, Name).

// Debug info only declares Widget here, so nothing says that it is a Shape, or that it is not.

struct Shape { virtual void draw() {} };
struct Widget : Shape { virtual void layout(); };
struct Button : Widget { void draw() override {} };

void *make() { return new Button; }

// query: reached(Name)
// row: Shape::draw()
// row: Button::draw()
void show(Shape *shape) { shape->draw(); }
