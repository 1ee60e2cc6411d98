// Pointers into strings, short and long, and addresses that pass through strings, streams and exceptions.
#include <cstring>
#include <iostream>
#include <sstream>
#include <stdexcept>
#include <string>

int first, second, third, fourth, fifth;
volatile int sink, length = 40;

static void touch(const std::string &text) {
  for (char letter : text) sink = letter;
  if (!text.empty()) sink = text.back() + text.c_str()[0];
}

static int *unpack(const std::string &text, int at) {
  int *address;
  std::memcpy(&address, text.data() + at, sizeof address);
  return address;
}

static std::ostream &mark(std::ostream &out) {
  sink = out.width();
  return out << '*';
}

struct Failure : std::runtime_error {
  int *place;
  explicit Failure(int *place) : runtime_error("failure"), place(place) {}
};

int main() {
  std::string small, large;
  small = "ab", large.assign(length, 'x');
  small.swap(large);
  touch(small), touch(large);
  std::string moved(std::move(small));
  touch(moved.append(large).insert(1, "inserted"));
  *moved.erase(moved.begin() + 2) = 'y';
  touch(moved.substr(3) + large);

  int *address = &first;
  std::string near, far;
  far.resize(length);
  near.append(reinterpret_cast<char *>(&address), sizeof address);
  *unpack(near, 0) = 1;
  int *other = &second;
  far.append(reinterpret_cast<char *>(&other), sizeof other);
  *unpack(std::string(far), length) = 2;

  std::stringstream both;
  both << reinterpret_cast<unsigned long>(&third) << ' ' << moved << mark << std::endl;
  unsigned long number;
  std::string word;
  if (both >> number >> word) *reinterpret_cast<int *>(number) = 3;
  touch(word), touch(both.str());
  std::cout << word << std::endl;

  int *sent = &fourth, *received;
  std::ostringstream packed;
  packed.write(reinterpret_cast<char *>(&sent), sizeof sent);
  *unpack(packed.str(), 0) = 4;
  std::istringstream(near).read(reinterpret_cast<char *>(&received), sizeof received);
  *received = 5;

  for (int at : {0, 99}) try {
    sink = word.at(at);
    throw Failure(&fifth);
  } catch (std::exception &error) {
    touch(error.what());
    if (auto *failure = dynamic_cast<Failure *>(&error)) *failure->place = 6;
  }
}
