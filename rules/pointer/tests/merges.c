// No load yields the merge of the two buffers, only that of the loop. The uses still share one base.
// rule: used(Line, Base) :- call(Call, "@use"), source_position(Call, _, Line, _), call_arg(Call, 0, Pointer), pointer.base(Pointer, Base).
// query: used(Line, Base), used(Later, Base), Line < Later |> do fn:group_by(Line, Later)
// row: 12 | 13
void use(char *);

void skip(int which, char *first, char *second) {
  char *text;
  if (which) text = first;
  else text = second;
  while (*text == ' ') text++;
  use(text);
  use(text + 1);
}
