#include "tally.h"

#include <algorithm>
#include <cctype>
#include <map>
#include <unordered_set>

// A static constructor fills this, once, when the module is instantiated.
static const std::unordered_set<std::string> kStopWords = {"a", "and", "of", "the"};

std::vector<std::pair<std::string, int>> Tally(std::string_view text) {
  std::map<std::string, int> counts;
  std::string word;
  for (unsigned char letter : std::string(text) + ' ') {
    if (std::isalpha(letter)) {
      word += std::tolower(letter);
    } else if (!word.empty()) {
      if (!kStopWords.count(word)) ++counts[word];
      word.clear();
    }
  }
  std::vector<std::pair<std::string, int>> sorted(counts.begin(), counts.end());
  std::stable_sort(sorted.begin(), sorted.end(), [](const auto& a, const auto& b) { return a.second > b.second; });
  return sorted;
}
