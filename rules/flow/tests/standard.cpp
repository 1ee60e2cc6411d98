// rule: flow.source(/test, Call) :- :list:member(Name, ["input", "input_text"]), flow.calls(Call, Name).
// rule: flow.sink(/test, Call, Value) :- :list:member(Name, ["use", "use_text"]), flow.argument(Call, Name, 0, Value).
// rule: finding("reached", Inst, "") :- flow.reaches(/test, _, Inst).
#include <map>
#include <sstream>

char *input_text();
long input();
void use(long value);
void use_text(const char *text);

void strings() {
  struct { std::string user, password; } account;
  account.password = input_text();
  use_text(account.user.c_str());
  std::ostringstream stream;
  stream << "password: " << account.password;
  use_text(stream.str().c_str());  // finding: reached
  account.password = "hidden";
  use_text(account.password.c_str());
}

void maps() {
  std::map<int, long> filled, other;
  filled.insert({1, input()});
  other.insert({1, 2});
  use(filled.find(1)->second);  // finding: reached
  use(other.find(1)->second);
}
