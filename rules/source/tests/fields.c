struct stats { int packets; long bytes; };
struct slot { short key; double value[3]; };
typedef struct { int low; long high; } range;
struct conn {
  char state;
  struct stats stats;
  struct conn *peer;
  struct slot slots[4];
  union { float ratio; char *text; void *data; } u;
  unsigned ready : 3, level : 5;
  range window;
  struct { int hidden; };
  char name[];
};
struct conn first;
struct { int hits, misses; } cache;
struct slot table[10];
void use(void *);
__attribute__((noinline)) struct conn *find(void) { use(0); return &first + (long)&use; }

void count(struct conn *c) { c->stats.bytes++; }                  // read: conn.stats.bytes write: conn.stats.bytes
void far(struct conn *c, int i, int j) { c->peer->slots[i].value[j] = 1; } // read: conn.peer write: conn.slots[].value[]
void global(void) { first.stats.packets = 1; }                    // write: conn.stats.packets
void anonymous_global(void) { cache.misses = 2; }                 // write: cache.misses
void element(int i) { table[i].key = 1; }                         // write: slot.key
void fixed_element(void) { table[3].value[1] = 2; }               // write: slot.value[]
float only_float(struct conn *c) { return c->u.ratio; }           // read: conn.u.ratio
void either_pointer(struct conn *c) { c->u.text = 0; }            // write: conn.u
void bits(struct conn *c) { c->level = 1; }  // read: conn.ready read: conn.level write: conn.ready write: conn.level
void anonymous_member(struct conn *c) { c->hidden = 4; }          // write: conn.hidden
void flexible(struct conn *c) { c->name[900] = 1; }               // write: conn.name[]
void copy(struct conn *c, range *r) { c->window = *r; }           // read: range write: conn.window
void result(void) { find()->state = 1; }                          // write: conn.state
void local(void) { struct conn c; c.window.high = 3; use(&c); }   // write: conn.window.high
void atomic(struct stats *s) { __sync_fetch_and_add(&s->bytes, 1); } // read: stats.bytes write: stats.bytes
void bytewise(struct stats *s) { *(long *)((char *)s + 8) = 1; }  // write: stats.bytes
void beyond(struct stats *s) { *(long *)((char *)s + 24) = 1; }
void unknown(struct stats *s, long n) { *((char *)s + n) = 1; }
void casts(void *p, int kind) {
  if (kind) {
    struct stats *s = p;
    s->bytes = 1;                                                 // write: stats.bytes
  } else {
    struct slot *s = p;
    s->value[0] = 3;                                              // write: slot.value[]
    use(0);
  }
}
