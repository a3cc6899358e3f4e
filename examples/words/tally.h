#ifndef WORDS_TALLY_H_
#define WORDS_TALLY_H_

#include <string>
#include <string_view>
#include <utility>
#include <vector>

// The words of a text with their counts, commonest first, less those that say nothing.
std::vector<std::pair<std::string, int>> Tally(std::string_view text);

#endif
