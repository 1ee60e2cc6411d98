#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void from_the_environment(void) {
  char command[64] = "ls ";
  strncat(command, getenv("FOLDER"), 32);
  popen(command, "r");  // finding: tainted-command: comes from 'getenv'
}

void as_a_number(void) {
  char command[64];
  int id;
  scanf("%d", &id);
  sprintf(command, "kill %d %d", id, atoi(getenv("ID")));
  system(command);
}

void as_arguments(void) {
  char *line = 0;
  size_t room = 0;
  getline(&line, &room, stdin);
  execl("/bin/ls", "ls", line, NULL);
  char *words[] = {"sh", "-c", line, NULL};
  execv("/bin/sh", words);  // finding: tainted-command: comes from 'getline'
}

void through_a_pointer(void) {
  int (*run)(const char *) = system;
  char line[8];
  for (int i = 0; i < 7; i++) line[i] = getchar();
  run(line);  // finding: tainted-command: 'system' runs
}

static void say(const char *format, ...) {
  va_list list;
  va_start(list, format);
  vfprintf(stderr, format, list);  // finding: tainted-format: the command line
  va_end(list);
}

int main(int count, char **arguments) {
  printf("%s", arguments[1]);
  say(arguments[1]);
}
