#include "shapes.h"

// The linker folds calls of these by the copies in the unit's second module.
int Square::sides() const { return 4; }
int Triangle::sides() const { return 3; }
