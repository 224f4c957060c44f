// libpng's simplified calls would convert the samples' gamma, as if they were light.
#include <png.h>

#include <fmt/format.h>
#include <cmath>
#include <cstring>

#include "io/terrain/formats.hpp"
#include "myriad/error.hpp"

namespace myriad::io {
namespace {

class PngReader {
 public:
  explicit PngReader(std::string_view bytes) : rest_(bytes) {
    png_set_read_fn(png_, this, [](png_structp png, png_bytep into, std::size_t count) {
      std::string_view& rest = static_cast<PngReader*>(png_get_io_ptr(png))->rest_;
      if (count > rest.size()) png_error(png, "it ends too soon");
      std::memcpy(into, rest.data(), count);
      rest.remove_prefix(count);
    });
  }
  PngReader(const PngReader&) = delete;
  PngReader& operator=(const PngReader&) = delete;
  ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

  /// Calls libpng, whose errors jump back here. `work` must hold nothing that has a destructor.
  void call(const auto& work) {
    // NOLINTNEXTLINE(cert-err52-cpp, modernize-avoid-setjmp-longjmp): it is how libpng reports
    if (setjmp(png_jmpbuf(png_)) != 0) throw InputError("is a damaged PNG: " + error_);
    work(png_, info_);
  }

 private:
  static void fail(png_structp png, png_const_charp message) {
    static_cast<PngReader*>(png_get_error_ptr(png))->error_ = message;
    png_longjmp(png, 1);
  }

  std::string_view rest_;
  std::string error_;
  png_structp png_ =
      png_create_read_struct(PNG_LIBPNG_VER_STRING, this, fail, [](png_structp, png_const_charp) {});
  png_infop info_ = png_create_info_struct(png_);
};

}  // namespace

HeightMap read_png_heights(std::string_view bytes, const Box& box) {
  PngReader reader(bytes);
  HeightMap map;
  std::size_t channels = 0;
  reader.call([&](png_structp png, png_infop info) {
    png_read_info(png, info);
    png_set_expand_16(png);  // Also a palette, and a colour that stands for transparency
    png_set_interlace_handling(png);
    png_read_update_info(png, info);
    map.columns = png_get_image_width(png, info);
    map.rows = png_get_image_height(png, info);
    channels = png_get_channels(png, info);
  });
  require_map_size(static_cast<double>(map.columns), static_cast<double>(map.rows));
  // Deflate packs at most 1,032 bytes into one.
  if (map.columns * map.rows / 8 / 1032 > bytes.size())
    throw InputError("is a damaged PNG: it ends too soon");
  const std::size_t pixel_bytes = 2 * channels;
  std::vector<png_byte> samples(map.columns * map.rows * pixel_bytes);
  std::vector<png_bytep> rows;  // The picture's top is north.
  for (std::size_t row = map.rows; row-- > 0;) rows.push_back(&samples[row * map.columns * pixel_bytes]);
  reader.call([&](png_structp png, png_infop /*info*/) { png_read_image(png, rows.data()); });

  map.corner = {box.min[0], box.min[1]};
  map.cell = {(box.max[0] - box.min[0]) / static_cast<double>(map.columns),
              (box.max[1] - box.min[1]) / static_cast<double>(map.rows)};
  map.heights.reserve(map.columns * map.rows);
  for (std::size_t first = 0; first < samples.size(); first += pixel_bytes) {
    const auto sample = [&](std::size_t channel) {
      return samples[first + 2 * channel] * 256 + samples[first + 2 * channel + 1];
    };
    const bool is_clear = channels % 2 == 0 && sample(channels - 1) == 0;
    if (!is_clear && channels > 2 && (sample(0) != sample(1) || sample(0) != sample(2)))
      throw InputError("has colours, so its heights are not known; save it in 16-bit grey");
    map.heights.push_back(
        is_clear ? NAN : static_cast<float>(std::lerp(box.min[2], box.max[2], sample(0) / 65535.0)));
  }
  return map;
}

}  // namespace myriad::io
