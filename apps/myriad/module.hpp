#pragma once

#include <string_view>

namespace myriad::app {

/// A library that is loaded only when it is used, so that the program starts without what it needs.
struct Module {
  std::string_view folder;  ///< From the top of the install
  std::string_view stem;
  const char* entry;
  std::string_view name;
  std::string_view needs;
  std::string_view advice;  ///< For whoever lacks it
};

void* load_entry(const Module& module);

}  // namespace myriad::app
