namespace net {
struct Counted { int references; };
struct Named { long id; const char *name; };
template <class T> struct Box { char full; T item; };
struct Socket : Counted, Named { Box<double> timeout; Socket *next; void close(); };
}
void net::Socket::close() { references = 0; }               // write: net::Socket.references
void rename(net::Socket &s) { s.next->name = nullptr; }     // read: net::Socket.next write: net::Socket.name
void wait(net::Socket *s) { s->timeout.item = 1; }          // write: net::Socket.timeout.item
void fill(net::Box<int> *box) { box->item = 1; }            // write: net::Box<int>.item
net::Socket keep;
