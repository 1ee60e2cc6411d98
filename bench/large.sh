#!/usr/bin/env bash
# Usage: bench/large.sh DIR DUKTAPE.ll
# Writes modules of unusual shape to DIR, each at a usual size (NAME-1.ll) and at ten times that (NAME-10.ll).
set -euo pipefail
dir=$1 duktape=$2

# One function of 10,000 blocks for each unit of size.
blocks() {
  echo 'int g(int *); int f(int *p, int x) { double d = 0;'
  for ((i = 0; i < 3333 * $1; i++)); do echo "if (g(p)) x += p[$((i % 50))]; else d += x;"; done
  echo 'return x + d; }'
}

# One block of 10,000 debug records.
records() {
  local variables=$((100 * $1))
  echo 'int f(int a) {'
  for ((i = 0; i < variables; i++)); do echo "int v$i = a;"; done
  for ((i = 0; i < 10000 * $1; i++)); do echo "v$((i % variables)) = v$((i * 7 % variables)) + $i;"; done
  echo 'return v0; }'
}

# A struct of 1,000 fields, copied one by one.
fields() {
  local types=(char double 'int *' short)
  echo 'struct S {'
  for ((i = 0; i < 1000 * $1; i++)); do echo "${types[i % 4]} f$i;"; done
  echo '} g; void f(struct S *s) {'
  for ((i = 0; i < 1000 * $1; i++)); do echo "s->f$i = g.f$i;"; done
  echo '}'
}

# A chain of 1,000 calls, each of which passes on its argument and a new local.
chain() {
  echo "double *f$((1000 * $1))(double *p) { *p += 1; return p; }"
  for ((i = 1000 * $1; i > 0; i--)); do echo "double *f$((i - 1))(double *p) { double l = *p; f$i(&l); return f$i(p); }"; done
  echo 'int main(void) { double d = 0; return *f0(&d); }'
}

mkdir -p "$dir"
for size in 1 10; do
  for shape in blocks records fields chain; do
    "$shape" "$size" | clang-22 -x c - -g -O2 -Xclang -disable-llvm-passes -emit-llvm -c -o - |
      opt-22 -passes=sroa -S -o "$dir/$shape-$size.ll"
  done
  for ((i = 0; i < size; i++)); do
    sed "s/@duk_/@duk${i}_/g" "$duktape" | llvm-as-22 -o "$dir/copy-$i.bc"
  done
  llvm-link-22 -S "$dir"/copy-*.bc -o "$dir/linked-$size.ll"
  rm "$dir"/copy-*.bc
done
