// flags: --target=x86_64-linux-gnu
// finding: none

#pragma clang section data = "commands"
int first_command = 1, second_command = 2;
#pragma clang section data = ""
extern int __stop_commands[2];
__attribute__((section(".data"))) const int calibration = 3;

int neighbours(void) {
  *(volatile int *)&calibration = 4;
  return (&first_command)[1] + __stop_commands[-1];
}
