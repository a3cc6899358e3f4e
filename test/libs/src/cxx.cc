// Each export uses a part of libs:cxx that needs its compiled half.

#include <charconv>
#include <format>
#include <functional>
#include <iomanip>
#include <memory>
#include <regex>
#include <sstream>
#include <typeinfo>

namespace {
struct Shape {
  virtual ~Shape() = default;
};
struct Square : Shape {};
struct alignas(256) Wide {};
std::function<std::shared_ptr<Shape>(int)> make = [](int square) { return square ? std::make_shared<Square>() : std::make_shared<Shape>(); };
}  // namespace

extern "C" int is_square(int square) { return std::dynamic_pointer_cast<Square>(make(square)) != nullptr; }

extern "C" void reformat(char* text) {
  double value;
  std::istringstream(std::regex_replace(text, std::regex("[a-z]+"), "")) >> value;
  std::ostringstream out;
  out << std::fixed << std::setprecision(2) << value << std::format(" {:#x}", static_cast<int>(value));
  out.str().copy(text, 99);
}

extern "C" int misalignment() {
  const auto wide = std::make_unique<Wide>();
  const volatile uintptr_t address = reinterpret_cast<uintptr_t>(wide.get());
  return address % 256;
}

extern "C" char* allocate(size_t size) { return new char[size]; }
