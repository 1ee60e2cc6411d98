#include <cstdlib>
#include <iostream>
#include <string>

struct Job {
  virtual void run(const std::string &command) = 0;
};
struct Shell : Job {
  void run(const std::string &command) override { std::system(command.c_str()); }  // finding: tainted-command: from a stream
};

void virtual_call() {
  Shell shell;
  Job &job = shell;
  std::string line;
  std::getline(std::cin, line);
  job.run(line);
}

void joined() {
  std::string folder = std::getenv("FOLDER"), fixed = "ls";
  std::system(("ls " + folder).c_str());  // finding: tainted-command: from 'getenv'
  std::system(fixed.c_str());
}
