#include <cstdio>

#include "yaml-cpp/yaml.h"

// Writes a document on one line, in YAML's flow style, and returns 0. For a bad one, it writes the library's message and returns 1.
extern "C" int to_flow(const char* document, char* result, size_t capacity) {
  try {
    YAML::Node root = YAML::Load(document);
    root.SetStyle(YAML::EmitterStyle::Flow);
    std::snprintf(result, capacity, "%s", YAML::Dump(root).c_str());
    return 0;
  } catch (const YAML::Exception& error) {
    std::snprintf(result, capacity, "%s", error.what());
    return 1;
  }
}

// It catches nothing, so the host learns of any exception.
extern "C" int to_number(const char* document) { return YAML::Load(document).as<int>(); }
