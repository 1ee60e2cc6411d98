namespace geometry {
struct Empty {};
class Shape { public: virtual ~Shape() {} char kind; static int count; };
struct Named { const char *name; };
struct Circle : Empty, Shape, Named { char filled; double radius; char dashed; };
struct Reuses : Shape { char a; long b; char c; };
struct Left : virtual Named { int left; };
struct Diamond : Left { int own; };
template <class T, int N> struct Row { char used; T items[N]; T &first; int Named::*member; void (Shape::*method)(); char last; };
struct Holder { [[no_unique_address]] Empty policy; int value; long more; };
}
using namespace geometry;
Circle a; Reuses b; Diamond c; Holder d; Row<short, 3> *e; Row<double, 2> *f;
