// Hides a function's address in every way that C allows, and then calls it. Each function writes
// through its argument, so a call that an analysis misses shows as a missed access too.

#define _GNU_SOURCE
#include <pthread.h>
#include <search.h>
#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define APART static __attribute__((noinline))

static volatile int zero = 0, one = 1;

typedef void action(int *);

#define ACTION(name) APART void name(int *cell) { *(volatile int *)cell = __LINE__ + sizeof #name; }
#define RUN(function) do { static int cell; (function)(&cell); } while (0)

ACTION(round_trip)
APART int with_result(int *cell) { return *(volatile int *)cell = 1; }
APART void with_integer(uintptr_t cell) { *(volatile int *)cell = 1; }
APART void with_none(void) { one = 1; }
APART void with_more(int *cell, int unused) { *(volatile int *)cell = 1; }
ACTION(with_fewer)
ACTION(unprototyped)

APART void casts(void) {
  static int cell;
  double (*volatile other)(char) = (double (*)(char))round_trip;
  RUN((action *)other);
  action *volatile mistyped[] = {(action *)with_result, (action *)with_integer, (action *)with_none, (action *)with_more};
  for (int i = 0; i < 4 * one; i++) RUN(mistyped[i]);
  void (*volatile visit)(int *, void *) = (void (*)(int *, void *))with_fewer;
  visit(&cell, 0);
  void (*volatile old_style)() = unprototyped;
  old_style(&cell);
}

ACTION(in_union) ACTION(tagged) ACTION(mangled) ACTION(relative) ACTION(origin) ACTION(printed) ACTION(halved)

APART void numbers(void) {
  volatile union { action *function; void *data; double number; } from = {in_union}, to;
  to.number = from.number;
  RUN((action *)to.data);
  volatile uintptr_t bits = (uintptr_t)tagged << 1 | 1;
  RUN((action *)(bits >> 1));
  volatile uintptr_t secret = (uintptr_t)mangled ^ 0x5a5a5a5a;
  RUN((action *)(secret ^ 0x5a5a5a5a));
  volatile int32_t distance = (intptr_t)relative - (intptr_t)origin;
  RUN((action *)((intptr_t)origin + distance));
  volatile uint32_t low = (uintptr_t)halved, high = (uint64_t)(uintptr_t)halved >> 32;
  RUN((action *)((uint64_t)high << 32 | low));
  char text[32];
  void *parsed;
  snprintf(text, sizeof text, "%p", (void *)printed);
  sscanf(text, "%p", &parsed);
  RUN((action *)parsed);
}

struct command { const char *name; action *run; long padding[3]; };

ACTION(listed) ACTION(in_struct) ACTION(copied) ACTION(grown) ACTION(streamed) ACTION(by_value)

APART void run_each(int count, ...) {
  va_list list;
  va_start(list, count);
  while (count--) RUN(va_arg(list, action *));
  RUN(va_arg(list, struct command).run);
  va_end(list);
}

APART struct command returned(struct command command) { return command; }

APART void copies(void) {
  run_each(7, listed, listed, listed, listed, listed, listed, listed, (struct command){"", in_struct});
  RUN(returned((struct command){"", one ? by_value : 0}).run);
  struct command original = {"", copied}, *volatile source = &original, *table = malloc(sizeof *table);
  memcpy(table, source, sizeof *table * one);
  table = realloc(table, 100 * sizeof *table);
  table[one] = (struct command){"", grown};
  RUN(table[zero].run);
  RUN(table[one].run);
  FILE *file = tmpfile();
  original.run = streamed;
  fwrite(&original, sizeof original, 1, file), rewind(file);
  if (fread(table, sizeof *table, 1, file)) RUN(table->run);
  fclose(file), free(table);
}

ACTION(behind_alias) ACTION(behind_ifunc)
static action alias __attribute__((alias("behind_alias")));
static action *resolve(void) { return behind_ifunc; }
action chosen __attribute__((ifunc("resolve")));

APART void linker(void) {
  action *volatile aliased = alias;
  RUN(aliased);
  RUN(chosen);
}

ACTION(before_jump) ACTION(after_jump)
static jmp_buf again;
APART void jump(action *volatile *next) { *next = after_jump, longjmp(again, 1); }

APART void jumps(void) {
  action *volatile next = before_jump;
  int jumped = setjmp(again);
  RUN(next);
  if (!jumped) jump(&next);
}

ACTION(in_thread) ACTION(from_thread) ACTION(when_sorting) ACTION(when_signalled)
static action *volatile pending;
APART void *work(void *job) { RUN(((struct command *)job)->run); return from_thread; }
APART int by_name(const void *a, const void *b) { RUN(((const struct command *)a)->run); return 0; }
APART int by_address(const void *a, const void *b) { return (a > b) - (a < b); }
APART int by_nothing(const void *a, const void *b) { return one; }
APART void once(void) { one = 1; }
APART void at_end(void) { one = 1; }
APART void on_signal(int number) { RUN(pending); }
APART void on_action(int number, siginfo_t *info, void *context) { one = info->si_signo > 0; }
APART void forget(void *value) { *(volatile int *)value = 1; }
APART void *keep(void *key) { static int value; return pthread_setspecific(*(pthread_key_t *)key, &value), NULL; }
APART void sort_with(struct command *rows, int (*compare)(const void *, const void *)) { qsort(rows, 2, sizeof *rows, compare); }

APART void callbacks(void) {
  struct command job = {"", in_thread}, rows[] = {{"a", when_sorting}, {"b", when_sorting}};
  pthread_t thread;
  void *result, *tree = 0;
  pthread_create(&thread, 0, work, &job), pthread_join(thread, &result);
  RUN((action *)result);
  pthread_key_t key;
  pthread_key_create(&key, forget), pthread_create(&thread, 0, keep, &key), pthread_join(thread, 0);
  sort_with(rows, by_name);
  void (*volatile sort)(void *, size_t, size_t, int (*)(const void *, const void *)) = qsort;
  sort(rows, 2, sizeof *rows, by_nothing);
  tsearch(rows, &tree, by_address), tsearch(rows + 1, &tree, by_address);
  static pthread_once_t done = PTHREAD_ONCE_INIT;
  pthread_once(&done, once);
  pending = when_signalled;
  signal(SIGUSR1, on_signal), raise(SIGUSR1);
  sigaction(SIGUSR2, &(struct sigaction){.sa_sigaction = on_action, .sa_flags = SA_SIGINFO}, 0), raise(SIGUSR2);
  atexit(at_end);
}

int main(void) {
  casts(), numbers(), copies(), linker(), jumps(), callbacks();
  exit(0);
}
