# Checks of C and C++ for misuse of memory, each in a file of its own.

Package safety [private_by_default()]!
