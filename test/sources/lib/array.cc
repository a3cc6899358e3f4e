#include <array>

extern "C" int in_cc() { return std::array<int, 1>{1}[0]; }
