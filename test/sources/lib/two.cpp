#include "two.hpp"

extern "C" int in_cpp() { return kTwo; }
