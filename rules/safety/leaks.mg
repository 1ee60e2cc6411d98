# Memory whose last pointer is lost.

Package safety!

finding.description("memory-leak", "On some path, nothing frees an allocation or keeps a pointer to it.").

protocol.option(/leak, /whole).
protocol.step(/leak, /start, /allocate, /allocated).
protocol.step(/leak, State, /free, /start) :- :list:member(State, [/start, /allocated]).
protocol.must_leave(/leak, /allocated).

protocol.event_if(/leak, Call, Call, /allocate, /nonzero) :- allocates(Call, _).
protocol.event(/leak, Call, Pointer, /free) :- frees(Call, Pointer).
protocol.event_if(/leak, Call, Pointer, /free, /nonzero) :- resizes(Call, Pointer).

finding("memory-leak", Origin, "what this call allocates is not freed on some path") :- protocol.left(/leak, Origin, _, _).

protocol.wording(/leak, /allocate, "it is allocated").
finding.step("memory-leak", Origin, Order, Place, Message) :- protocol.left_path(/leak, Origin, Order, Place, Message).
