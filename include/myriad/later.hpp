#pragma once

#include <functional>
#include <utility>

namespace myriad {

/// A result on its way from the GPU, as it was when it was asked for.
template <class Result>
class Later {
 public:
  Later(std::function<bool()> ready, std::function<Result()> get)
      : ready_(std::move(ready)), get_(std::move(get)) {}
  /// One that is there already.
  explicit Later(Result result) : Later([] { return true; }, [kept = std::move(result)] { return kept; }) {}

  /// Whether get() would return at once. This never waits.
  bool ready() const { return ready_(); }
  /// Waits for it.
  Result get() const { return get_(); }

 private:
  std::function<bool()> ready_;
  std::function<Result()> get_;
};

}  // namespace myriad
