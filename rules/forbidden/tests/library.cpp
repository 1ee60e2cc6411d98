// rule: forbidden.callee("malloc").
// rule: project.foreign_path("inputs/vendor.h$").

#include "inputs/vendor.h"

// related: 'void push<int>()' calls 'void grow<int>()'
// related: 'void grow<int>()' calls 'malloc'
void first() { push<int>(); }   // finding: forbidden-call: 'malloc' must not be called
void second() { push<int>(); }  // finding: forbidden-call
