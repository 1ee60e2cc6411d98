// flags: --target=thumbv6m-none-eabi -O1

float scale(float x) {
  return x * 0.1;  // finding: m0-double
}

double widen(int n) { return n; }  // finding: m0-double: conversion to double
float scale_in_float(float x) { return x * 0.1f; }
void copy(double *to, double *from) { *to = *from; }

unsigned long long seconds(unsigned long long ticks) {
  return ticks / 1000;  // finding: m0-division
}

unsigned long long pages(unsigned long long bytes) { return bytes / 4096; }
unsigned narrow(unsigned ticks) { return ticks / 1000; }

void count(int *counter) {
  __atomic_fetch_add(counter, 1, __ATOMIC_RELAXED);  // finding: m0-atomic
}
