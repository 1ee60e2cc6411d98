// flags: --target=thumbv7em-none-eabihf -O1
// finding: none

float scale(float x) { return x * 0.1; }
