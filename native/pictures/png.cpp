// By libpng's full interface. Its simplified one garbles interlaced 16-bit files, and gives neither their 16
// bits as stored nor Exif data.
#include <png.h>

#include <algorithm>
#include <bit>
#include <csetjmp>
#include <iterator>
#include <string>
#include <vector>

#include "arcut/deep_picture.hpp"
#include "arcut/error.hpp"
#include "pictures/decoders.hpp"

namespace arcut {
namespace {

constexpr std::size_t kAlpha = 3;
constexpr int kWhite = 0xffff;

// libpng reports an error by a long jump, so each call to it goes through run() or succeeds().
class Decoder {
 public:
  explicit Decoder(std::string_view bytes) : unread_(bytes) {
    png = png_create_read_struct(PNG_LIBPNG_VER_STRING, this, fail, [](png_structp, png_const_charp) {});
    info = png_create_info_struct(png);
    if (info == nullptr) throw Error("libpng cannot start");
    png_set_read_fn(png, this, read);
  }
  Decoder(const Decoder&) = delete;
  Decoder& operator=(const Decoder&) = delete;
  ~Decoder() { png_destroy_read_struct(&png, &info, nullptr); }

  // The calls may hold nothing that needs destroying.
  template <class Calls>
  bool succeeds(const Calls& calls) {
    if (setjmp(png_jmpbuf(png)) != 0) return false;
    calls();
    return true;
  }

  template <class Calls>
  void run(const Calls& calls) {
    if (!succeeds(calls)) throw Error("this PNG cannot be read: " + failure_);
  }

  png_structp png = nullptr;
  png_infop info = nullptr;

 private:
  static void fail(png_structp failed, png_const_charp message) {
    static_cast<Decoder*>(png_get_error_ptr(failed))->failure_ = message;
    png_longjmp(failed, 1);
  }

  static void read(png_structp reader, png_bytep into, std::size_t count) {
    std::string_view& unread = static_cast<Decoder*>(png_get_io_ptr(reader))->unread_;
    if (count > unread.size()) png_error(reader, "it ends too soon");
    std::copy_n(unread.begin(), count, into);
    unread.remove_prefix(count);
  }

  std::string_view unread_;
  std::string failure_;
};

void read_header(Decoder& decoder) {
  decoder.run([&] { png_read_info(decoder.png, decoder.info); });
  require_picture_size(png_get_image_width(decoder.png, decoder.info),
                       png_get_image_height(decoder.png, decoder.info));
}

// Four channels a pixel, at the file's own depth of 8 or 16 bits. They are in sRGB unless `as_stored`.
template <class Channel>
Matrix<Channel> read_pixels(Decoder& decoder, bool as_stored = false) {
  png_structp png = decoder.png;
  Matrix<Channel> pixels(png_get_image_height(png, decoder.info),
                         png_get_image_width(png, decoder.info) * kPixelBytes);
  std::vector<png_bytep> rows(pixels.rows);
  for (std::size_t y = 0; y < rows.size(); ++y) rows[y] = reinterpret_cast<png_bytep>(&pixels(y, 0));
  decoder.run([&] {
    png_set_expand(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, kWhite, PNG_FILLER_AFTER);
    if (!as_stored) png_set_alpha_mode(png, PNG_ALPHA_PNG, PNG_DEFAULT_sRGB);
    if (std::endian::native == std::endian::little) png_set_swap(png);
    png_read_image(png, rows.data());
  });
  return pixels;
}

// Call it after read_pixels: the chunk may follow them. Damage there does not spoil the picture.
int read_orientation(Decoder& decoder) {
  decoder.succeeds([&] { png_read_end(decoder.png, decoder.info); });
  png_uint_32 size = 0;
  png_bytep exif = nullptr;
  if (png_get_eXIf_1(decoder.png, decoder.info, &size, &exif) == 0) return kUpright;
  std::vector<std::uint8_t> block{'E', 'x', 'i', 'f', 0, 0};
  std::copy_n(exif, size, std::back_inserter(block));
  return exif_orientation(block).value_or(kUpright);
}

// Whether every pixel is white, or a grey so dark that it must be a class's index.
bool holds_indices(const ColourPicture& picture) {
  constexpr int kSmall = 64;
  for (std::size_t at = 0; at < picture.values.size(); at += kPixelBytes) {
    const std::uint8_t* pixel = &picture.values[at];
    if (pixel[kAlpha] == 0) continue;
    if (pixel[0] != pixel[1] || pixel[0] != pixel[2] || (pixel[0] >= kSmall && pixel[0] < 255)) return false;
  }
  return true;
}

}  // namespace

Photo decode_png(std::string_view bytes) {
  Decoder decoder(bytes);
  read_header(decoder);
  if (png_get_bit_depth(decoder.png, decoder.info) < 16) {
    ColourPicture picture = read_pixels<std::uint8_t>(decoder);
    return {upright(std::move(picture), read_orientation(decoder))};
  }
  const DeepPicture deep = read_pixels<std::uint16_t>(decoder);
  const int orientation = read_orientation(decoder);
  Photo photo{upright(to_bytes(deep), orientation)};
  if (auto spread = stretched(deep)) photo.stretched = upright(std::move(*spread), orientation);
  return photo;
}

ColourPicture decode_picture(std::string_view bytes) {
  if (!is_png(bytes)) return decode_photo(bytes).plain;
  Decoder decoder(bytes);
  read_header(decoder);
  if (png_get_valid(decoder.png, decoder.info, PNG_INFO_gAMA) != 0) {
    const bool deep = png_get_bit_depth(decoder.png, decoder.info) == 16;
    ColourPicture stored = deep ? to_bytes(read_pixels<std::uint16_t>(decoder, /*as_stored=*/true))
                                : read_pixels<std::uint8_t>(decoder, /*as_stored=*/true);
    if (holds_indices(stored)) return upright(std::move(stored), read_orientation(decoder));
  }
  return decode_png(bytes).plain;
}

std::optional<StoredIndices> decode_indices(std::string_view bytes) {
  if (!is_png(bytes)) return std::nullopt;
  Decoder decoder(bytes);
  read_header(decoder);
  png_structp png = decoder.png;
  const int type = png_get_color_type(png, decoder.info);
  if (type != PNG_COLOR_TYPE_GRAY && type != PNG_COLOR_TYPE_PALETTE) return std::nullopt;
  const std::size_t sample_bytes = png_get_bit_depth(png, decoder.info) == 16 ? 2 : 1;
  const std::size_t width = png_get_image_width(png, decoder.info);
  Matrix<std::uint8_t> samples(png_get_image_height(png, decoder.info), width * sample_bytes);
  std::vector<png_bytep> rows(samples.rows);
  for (std::size_t y = 0; y < rows.size(); ++y) rows[y] = &samples(y, 0);
  decoder.run([&] {
    png_set_packing(png);
    png_read_image(png, rows.data());
  });

  ColourPicture greys(samples.rows, width * kPixelBytes, 255);
  for (std::size_t pixel = 0; pixel < samples.rows * width; ++pixel) {
    const int value = sample_bytes == 1 ? samples.values[pixel] : png_get_uint_16(&samples.values[2 * pixel]);
    if (value > 255 && value != kWhite) return std::nullopt;
    std::fill_n(&greys.values[pixel * kPixelBytes], kAlpha, std::min(value, 255));
  }
  StoredIndices stored{upright(std::move(greys), read_orientation(decoder))};
  png_colorp entries = nullptr;
  int count = 0;
  png_get_PLTE(png, decoder.info, &entries, &count);
  for (const png_color& entry : std::span(entries, count))
    stored.palette.push_back({entry.red, entry.green, entry.blue});
  return stored;
}

}  // namespace arcut
