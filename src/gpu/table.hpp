#pragma once

#include <bit>
#include <glm/vec4.hpp>
#include <span>
#include <vector>

#include "gpu/program.hpp"
#include "myriad/later.hpp"

namespace myriad::gpu {

/// Four words, which a shader casts to whatever they hold.
using Row = glm::uvec4;

inline Row row_of(const glm::vec4& values) {
  return std::bit_cast<Row>(values);
}

/// Rows that a shader may read at random, however many there are. They lie in a texture, which no limit on
/// bindings or buffers applies to. A kernel reads up to 16 tables and writes up to 4 others, through
/// "gpu/table.wgsl". It starts as zeros.
class Table {
 public:
  static constexpr std::uint64_t max_rows = std::uint64_t{1} << 29;

  Table() = default;
  Table(Context& context, std::string_view label, std::uint64_t rows);
  Table(Context& context, std::string_view label, std::span<const Row> rows);

  std::uint64_t size() const { return size_; }
  WGPUTextureViewImpl* view() const { return view_.get(); }

  void write(std::span<const Row> rows, std::uint64_t first = 0) const;
  /// Waits for them.
  std::vector<Row> read(std::uint64_t first, std::uint64_t count) const;
  std::vector<Row> read() const { return read(0, size_); }
  /// The first so many, with staging memory for them all.
  Later<std::vector<Row>> read_later(const std::shared_ptr<Context>& context, std::uint64_t count) const;

  /// What a table of this many rows takes.
  static std::uint64_t bytes_for(std::uint64_t rows);
  static std::vector<Shader> shaders();

 private:
  Context* context_ = nullptr;
  std::uint64_t size_ = 0;
  MemoryLedger::Charge charge_{nullptr, {0}};
  Handle<WGPUTextureImpl> texture_;
  Handle<WGPUTextureViewImpl> view_;
  struct Patch;
  mutable std::shared_ptr<Patch> patch_;  ///< Kept for small writes, which may come in every frame
};

}  // namespace myriad::gpu
