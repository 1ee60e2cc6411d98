// flags: -O0 -g
double punned(void *p, long n) {
  *(long *)p = n;
  return *(double *)p * 2;  // finding: type-conflict
}
