struct range { long low, high; };

void report(long, long);
void adjust(struct range *);

static inline long clamp(long value, struct range range) {
  long result = value;
  if (result < range.low) result = range.low;
  if (result > range.high) result = range.high;
  return result;
}

long sum(const long *values, long low, long high) {
  struct range range = {0, 0};
  range.low = low;
  range.high = high;
  long total = 0, last = 0;
  for (int i = 0; i < 4; i++) {
    last = 0;
    last = clamp(values[i], range);
    total += last;
    report(clamp(total, range), clamp(total, range));
  }
  struct range escaping = range;
  adjust(&escaping);
  return clamp(total, escaping);
}
