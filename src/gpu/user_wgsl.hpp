#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "myriad/wgsl.hpp"

namespace myriad::gpu {

/// A user's WGSL as part of a larger shader. Its faults become InputErrors with the user's file and line.
class UserWgsl {
 public:
  explicit UserWgsl(const Wgsl& source);

  const std::vector<std::string>& includes() const { return includes_; }

  /// Throws unless the text declares `name` at module scope. `form` shows how.
  void require(std::string_view name, std::string_view form) const;
  /// Throws if the text declares `name` at module scope.
  void refuse_declaration(std::string_view name) const;
  /// Throws if the text has `word` anywhere outside comments.
  void refuse_word(std::string_view word, std::string_view cause) const;

  /// `shader` and then the user's text. With `yielding`, each of the shader's own names that the user also
  /// declares is changed, so that no name is reserved by accident.
  std::string appended_to(const std::string& shader, bool yielding) const;

  /// Rewrites wgpu's complaint about `shader`, which ends with the user's text.
  [[noreturn]] void explain(std::string_view complaint, std::string_view shader) const;

 private:
  [[noreturn]] void fail(std::optional<std::size_t> offset, std::string_view cause) const;
  void blank_comments();
  void take_directives();

  std::string file_;
  std::size_t first_line_;
  std::string text_;  ///< As written, but with plain line ends
  std::string code_;  ///< The same, with spaces for comments and directives
  std::vector<std::string> includes_;
  std::string enables_;
  std::map<std::string, std::size_t, std::less<>> declared_;  ///< Module-scope names, and their offsets
};

}  // namespace myriad::gpu
