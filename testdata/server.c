// server.ll is this file after:
//   clang -O1 -g -S -emit-llvm -fno-discard-value-names -fno-ident -fdebug-compilation-dir=. server.c

struct stats { int packets; long bytes; };
struct conn { char open; struct stats stats; struct conn *next; char busy; };

long receive(char *buffer, long size);
void emit(const char *text);

static struct conn first, second = {.next = &first};
int verbose = 1;
long requests;

static void count(struct stats *stats, long size) {
  stats->packets++;
  stats->bytes += size;
}

__attribute__((noinline)) static void report(struct conn *conn) {
  char line[256];
  line[0] = '0' + conn->stats.packets % 10, line[1] = 0;
  emit(line);
  conn->stats.bytes = 0;
}

__attribute__((noinline)) static long serve(struct conn *conn) {
  char buffer[4096];
  long total = 0;
  for (long size; (size = receive(buffer, sizeof buffer)) > 0;) {
    total += size;
    count(&conn->stats, size);
    if (verbose) report(conn);
  }
  return total;
}

int main(void) {
  for (struct conn *conn = &second; conn; conn = conn->next) {
    requests += serve(conn);
    count(&first.stats, 0);
  }
}
