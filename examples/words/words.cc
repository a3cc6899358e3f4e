#include "tally.h"

// Writes "WORD=COUNT" for the word at a rank, and returns its length. With no exceptions, a rank out of range traps.
extern "C" size_t word_at(const char* text, size_t rank, char* out, size_t capacity) {
  const auto [word, count] = Tally(text).at(rank);
  return (word + '=' + std::to_string(count)).copy(out, capacity);
}
