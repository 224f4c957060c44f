#include <fmt/format.h>

#include "compute/chunks.hpp"
#include "gpu/download.hpp"
#include "gpu/fault_log.hpp"
#include "myriad/error.hpp"

namespace myriad::compute {

bool AnyPending::ready() const {
  return download_->ready();
}

void AnyPending::copy_to(void* destination) const {
  download_->copy_to(static_cast<std::byte*>(destination));
}

AnyArray::AnyArray(const Device& device, const Type& type, std::uint64_t size, bool indirect)
    : device_(device),
      chunks_(std::make_unique<Chunks>(*device.context(), type, size,
                                       indirect ? gpu::BufferUse::indirect : gpu::BufferUse::shader)) {}
AnyArray::AnyArray(AnyArray&& other) noexcept = default;
AnyArray::~AnyArray() = default;

AnyArray& AnyArray::operator=(AnyArray&& other) noexcept {
  chunks_ = std::move(other.chunks_);  // The old buffers go before their device may.
  device_ = std::move(other.device_);
  return *this;
}

const Chunks& AnyArray::chunks() const {
  if (!chunks_) throw InputError("this array was moved from");
  return *chunks_;
}

std::uint64_t AnyArray::size() const {
  return chunks().size();
}

void AnyArray::clear() {  // NOLINT(readability-make-member-function-const): it changes the items
  chunks().clear();
}

std::uint64_t AnyArray::window_size() const {
  return chunks().window_size();
}

std::vector<NativeBuffer> AnyArray::buffers() const {
  std::vector<NativeBuffer> buffers;
  for (const Window& piece : chunks().pieces(0, size()))
    buffers.push_back({piece.binding.buffer, piece.first, piece.count});
  return buffers;
}

// NOLINTNEXTLINE(readability-make-member-function-const): it changes the items
void AnyArray::write_bytes(std::span<const std::byte> bytes, std::uint64_t first) {
  const Chunks& own = chunks();
  for (const Window& piece : own.pieces(first, bytes.size() / own.type().bytes)) {
    own.context().queue().write(own.buffer_of(piece.first), bytes.first(piece.binding.bytes),
                                piece.binding.offset);
    bytes = bytes.subspan(piece.binding.bytes);
  }
}

std::shared_ptr<gpu::Download> AnyArray::download(std::uint64_t first, std::uint64_t count) const {
  std::vector<gpu::Binding> ranges;
  for (const Window& piece : chunks().pieces(first, count)) ranges.push_back(piece.binding);
  return std::make_shared<gpu::Download>(device().context(), ranges,
                                         device().context()->faults().check_later(device().context()));
}

std::uint64_t Extent::items() const {
  if (static_cast<double>(x) * static_cast<double>(y) * static_cast<double>(z) > 0x1p48)
    throw InputError(fmt::format("an extent of {} by {} by {} has more than 2^48 items", x, y, z));
  return x * y * z;
}

}  // namespace myriad::compute
