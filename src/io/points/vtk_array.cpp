#include "io/points/vtk_array.hpp"

#include <fmt/format.h>
#include <lz4.h>
#include <lzma.h>
#include <zlib.h>

#include "io/parsing/base64.hpp"
#include "io/parsing/spelling.hpp"
#include "io/parsing/text.hpp"
#include "myriad/error.hpp"

namespace myriad::io {
namespace {

/// The bytes of one array. In base64, its header may or may not be padded apart from its data.
class ByteSource {
 public:
  ByteSource(std::string_view source, bool is_base64) : source_(source), is_base64_(is_base64) {}

  /// They last until the next call.
  std::string_view take(std::size_t count) {
    if (is_base64_) {
      decoded_.erase(0, std::exchange(taken_, 0));
      if (decoded_.size() < count) decoded_ += take_base64(source_, count - decoded_.size());
    }
    const std::string_view bytes = (is_base64_ ? decoded_ : source_).substr(taken_, count);
    if (bytes.size() < count) throw InputError("is truncated");
    taken_ += count;
    return bytes;
  }

 private:
  std::string_view source_;
  bool is_base64_;
  std::string decoded_;
  std::size_t taken_ = 0;
};

std::string decompress(const std::string& compressor, std::string_view block, std::size_t size) {
  constexpr std::size_t best_ratio = 10'000;
  constexpr std::size_t largest_block = 1U << 30U;
  if (size > best_ratio * block.size() || std::max(size, block.size()) > largest_block)
    throw InputError("has a block that is too large");
  std::string bytes(size, '\0');
  auto* const out = reinterpret_cast<std::uint8_t*>(bytes.data());
  const auto* const in = reinterpret_cast<const std::uint8_t*>(block.data());
  bool is_whole = false;
  if (compressor == "vtkZLibDataCompressor") {
    uLongf written = size;
    is_whole = uncompress(out, &written, in, block.size()) == Z_OK && written == size;
  } else if (compressor == "vtkLZ4DataCompressor") {
    is_whole = std::cmp_equal(LZ4_decompress_safe(block.data(), bytes.data(), static_cast<int>(block.size()),
                                                  static_cast<int>(size)),
                              size);
  } else if (compressor == "vtkLZMADataCompressor") {
    std::uint64_t memory = largest_block;
    std::size_t read = 0;
    std::size_t written = 0;
    is_whole = lzma_stream_buffer_decode(&memory, 0, nullptr, in, &read, block.size(), out, &written, size) ==
                   LZMA_OK &&
               written == size;
  } else {
    throw InputError(fmt::format("has the unknown compressor {}", quote(compressor)));
  }
  if (!is_whole) throw InputError("has damaged compressed data");
  return bytes;
}

bool has_value(pugi::xml_node node, const char* attribute, std::string_view value) {
  return node.attribute(attribute).value() == value;
}

}  // namespace

VtkArrays::VtkArrays(pugi::xml_node file, std::string_view appended)
    : byte_order_(has_value(file, "byte_order", "BigEndian") ? NumberFormat::big_endian
                                                             : NumberFormat::little_endian),
      header_type_(number_type(file.attribute("header_type").as_string("UInt32"))),
      compressor_(file.attribute("compressor").value()),
      appended_(appended),
      appends_base64_(!has_value(file.child("AppendedData"), "encoding", "raw")) {}

// A compressed array starts with its number of blocks, their size, the size of a shorter last one, and what
// each has been compressed to.
std::string VtkArrays::read_bytes(std::string_view source, bool is_base64, std::size_t size) const {
  ByteSource bytes(source, is_base64);
  const auto take_size = [&] {
    std::string_view word = bytes.take(header_type_.bytes);
    const double number = take_number(word, byte_order_, header_type_).value_or(-1);
    if (std::isnan(number) || number < 0 || number >= 0x1p48) throw InputError("has a damaged header");
    return static_cast<std::size_t>(number);
  };
  const auto require_size = [&](double given) {
    if (given != static_cast<double>(size))
      throw InputError(fmt::format("has {} bytes, where its points need {}", given, size));
  };
  if (compressor_.empty()) {
    require_size(static_cast<double>(take_size()));
    return std::string(bytes.take(size));
  }
  const std::size_t blocks = take_size();
  const std::size_t block_size = take_size();
  const std::size_t short_size = take_size();
  require_size(static_cast<double>(blocks - (short_size > 0 ? 1 : 0)) * static_cast<double>(block_size) +
               static_cast<double>(short_size));
  std::vector<std::size_t> sizes;
  while (sizes.size() < blocks) sizes.push_back(take_size());
  std::string whole;
  for (const std::size_t compressed : sizes)
    whole += decompress(compressor_, bytes.take(compressed), std::min(block_size, size - whole.size()));
  return whole;
}

std::vector<double> VtkArrays::read(pugi::xml_node array, std::size_t count) const try {
  const NumberType type = number_type(array.attribute("type").value());
  const bool is_text = has_value(array, "format", "ascii");
  std::string_view body = array.child_value();
  std::string bytes;
  if (has_value(array, "format", "appended")) {
    const std::size_t offset = std::min<std::size_t>(array.attribute("offset").as_ullong(), appended_.size());
    body = bytes = read_bytes(appended_.substr(offset), appends_base64_, count * type.bytes);
  } else if (!is_text) {
    body = bytes = read_bytes(body, true, count * type.bytes);
  }
  std::vector<double> numbers;
  while (const auto number = take_number(body, is_text ? NumberFormat::text : byte_order_, type))
    numbers.push_back(*number);
  if (numbers.size() != count)
    throw InputError(fmt::format("has {} numbers, where its points need {}", numbers.size(), count));
  return numbers;
} catch (const InputError& error) {
  throw InputError(
      fmt::format("its array {} {}", quote(array.attribute("Name").as_string("Points")), error.what()));
}

}  // namespace myriad::io
