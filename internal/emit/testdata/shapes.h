struct Shape { virtual int sides() const = 0; };
struct Square : Shape { int sides() const override; };
struct Triangle : Shape { int sides() const override; };
