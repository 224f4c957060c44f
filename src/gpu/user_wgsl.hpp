#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gpu/shader.hpp"
#include "myriad/wgsl.hpp"

namespace myriad::gpu {

/// A user's WGSL as part of a larger shader. Its faults become InputErrors with the user's file and line.
class UserWgsl {
 public:
  UserWgsl(const Wgsl& source, const UserRole& role);

  const std::vector<std::string>& includes() const { return includes_; }

  /// Throws unless the text declares the function that the shader calls, and no `main` of its own.
  void require_function() const;
  /// Throws if the text declares `name` at module scope.
  void refuse_declaration(std::string_view name) const;
  /// Throws if the text has `word` anywhere outside comments.
  void refuse_word(std::string_view word, std::string_view cause) const;

  /// `shader` and then the user's text, with the names changed that would clash, so that none is reserved by
  /// accident.
  std::string appended_to(const std::string& shader) const;

  /// Rewrites wgpu's complaint about `shader`, which ends with the user's text.
  [[noreturn]] void explain(std::string_view complaint, std::string_view shader) const;

 private:
  [[noreturn]] void fail(std::optional<std::size_t> offset, std::string_view cause) const;
  void blank_comments();
  void take_directives();
  void refuse_what_the_host_would_set() const;
  std::string_view function_name() const;

  UserRole role_;
  std::string file_;
  std::size_t first_line_;
  std::string text_;  ///< As written, but with plain line ends
  std::string code_;  ///< The same, with spaces for comments and directives
  std::vector<std::string> includes_;
  std::string enables_;
  std::map<std::string, std::size_t, std::less<>> declared_;  ///< Module-scope names, and their offsets
};

}  // namespace myriad::gpu
