// flags: --target=x86_64-linux-gnu -fsanitize=address -Xclang -disable-llvm-passes
// finding: none
// Neither asking for the pass nor calling the runtime rewrites anything.

void __asan_poison_memory_region(void *, unsigned long);
const char *__asan_default_options(void) { return "halt_on_error=0"; }
void retire(char *block) { __asan_poison_memory_region(block, 64); }
