#include <stdlib.h>
#include <syslog.h>
#include <unistd.h>

struct account { char *user, *password; };

static void ask(struct account *account) {
  account->user = getenv("USER");
  account->password = getpass("Password: ");
}

static void note(const char *text) {
  syslog(LOG_INFO, "login: %s", text);
}

int main(void) {
  struct account account;
  ask(&account);
  note(account.user);
  note(account.password);
}
