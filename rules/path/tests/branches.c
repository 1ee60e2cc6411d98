// The branches before the first step count too, and those that a path need not take do not.
// flags: -g
// rule: used_after(Free, Late) :- memory.frees(Free, _, _), call(Late, "@use").
// rule: finding("late", Late, "too late") :- used_after(_, Late).
// rule: visit(Late, 1, Free, "freed") :- used_after(Free, Late).
// rule: visit(Late, 2, Late, "used") :- used_after(_, Late).
// rule: Decl step(Late, Order, Place, Message) descr [instance("path.with_branches", {/visit: "visit"})].
// rule: finding.step("late", Late, Order, Place, Message) :- step(Late, Order, Place, Message).
// query: step(_, [Visit, Kind, _], _, Message)
// row: 1 | 0 | the branch to line 19 is taken
// row: 1 | 1 | freed
// row: 2 | 0 | the branch to line 25 is taken
// row: 2 | 1 | used
void free(void *), use(void *), note(void);

void release(void *buffer, int loud, int mode) {
  if (!buffer)  // step: the branch to line 19 is taken
    return;
  free(buffer);  // step: freed
  if (loud)
    note();
  switch (mode) {  // step: the branch to line 25 is taken
  case 3:
    // step: used
    use(buffer);  // finding: late
  }
}
