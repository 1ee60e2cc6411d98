// With these bounds both flows are widespread at once. Only the one that asks for it ends there.
// rule: name(/complete). name(/brief). flow.ends_if_widespread(/brief). flow.max_work(1). flow.max_places(1).
// rule: flow.source(Flow, Call) :- name(Flow), flow.calls(Call, "input").
// rule: flow.sink(Flow, Call, Value) :- name(Flow), flow.argument(Call, "use", 0, Value).
// rule: flow.report(/complete, "complete", ""). flow.report(/brief, "brief", "").
int input(void);
void use(int value);

struct pair { int first, second; };

static void copy(struct pair *to, struct pair *from) { to->second = from->first; }

void spread(struct pair *one, struct pair *other) {
  one->first = one->second = input();
  copy(other, one);
  use(other->second);  // finding: complete
}
