#include "pictures/picture_files.hpp"

#include <libexif/exif-data.h>
#include <png.h>

#include <algorithm>
#include <bit>
#include <csetjmp>
#include <cstdio>
#include <cstring>
#include <iterator>
#include <memory>

#include "arcut/deep_picture.hpp"
#include "arcut/error.hpp"

// clang-format off
#include <jpeglib.h>  // needs <cstdio>
#include <jerror.h>   // needs <jpeglib.h>
// clang-format on

namespace arcut {
namespace {

constexpr int kUpright = 1;
constexpr int kWhite = 0xffff;

// The orientation code in a block that begins with "Exif" and two zeros; `otherwise` if it has none.
int exif_orientation(std::span<const std::uint8_t> block, int otherwise = kUpright) {
  const std::unique_ptr<ExifData, void (*)(ExifData*)> exif(
      exif_data_new_from_data(block.data(), block.size()), exif_data_unref);
  const ExifEntry* entry =
      exif ? exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
  if (entry == nullptr || entry->format != EXIF_FORMAT_SHORT || entry->size < 2) return otherwise;
  return exif_get_short(entry->data, exif_data_get_byte_order(exif.get()));
}

// Turns and mirrors the picture as Exif's orientation code says.
ColourPicture upright(ColourPicture stored, int code) {
  if (code < 2 || code > 8) return stored;
  const bool transposed = code >= 5;
  const bool right_first = code == 2 || code == 3 || code == 7 || code == 8;
  const bool bottom_first = code == 3 || code == 4 || code == 6 || code == 7;
  const std::size_t width = width_of(stored);
  ColourPicture turned(transposed ? width : stored.rows, (transposed ? stored.rows : width) * kPixelBytes);
  for (std::size_t y = 0; y < turned.rows; ++y) {
    for (std::size_t x = 0; x < width_of(turned); ++x) {
      const std::size_t across = transposed ? y : x;
      const std::size_t down = transposed ? x : y;
      std::memcpy(&turned(y, x * kPixelBytes),
                  &stored(bottom_first ? stored.rows - 1 - down : down,
                          (right_first ? width - 1 - across : across) * kPixelBytes),
                  kPixelBytes);
    }
  }
  return turned;
}

// libpng and libjpeg report an error by a long jump, so each call to them goes through run() or succeeds().
// The calls may hold nothing that needs destroying.
struct Guard {
  std::string message;  // its start, until a failure adds the cause
  std::jmp_buf jump{};

  [[noreturn]] static void fail(void* guard, const char* cause) {
    static_cast<Guard*>(guard)->message += cause;
    std::longjmp(static_cast<Guard*>(guard)->jump, 1);
  }

  template <class Calls>
  bool succeeds(const Calls& calls) {
    if (setjmp(jump) != 0) return false;
    calls();
    return true;
  }

  template <class Calls>
  void run(const Calls& calls) {
    if (!succeeds(calls)) throw Error(message);
  }
};

ColourPicture decode_jpeg(std::string_view bytes) {
  Guard guard{"this JPEG cannot be read: "};
  jpeg_error_mgr errors{};
  jpeg_decompress_struct info{.err = jpeg_std_error(&errors), .client_data = &guard};
  const std::unique_ptr<jpeg_decompress_struct, void (*)(j_decompress_ptr)> owner(&info,
                                                                                  jpeg_destroy_decompress);
  errors.error_exit = [](j_common_ptr failed) {
    std::array<char, JMSG_LENGTH_MAX> cause{};
    failed->err->format_message(failed, cause.data());
    Guard::fail(failed->client_data, cause.data());
  };
  errors.emit_message = [](j_common_ptr warned, int /*level*/) {
    // After these warnings libjpeg would invent the rest of the picture. Undamaged photos cause the others.
    for (const int code : {JWRN_JPEG_EOF, JWRN_HIT_MARKER, JWRN_HUFF_BAD_CODE, JWRN_MUST_RESYNC}) {
      if (warned->err->msg_code == code) warned->err->error_exit(warned);
    }
  };
  guard.run([&] {
    jpeg_create_decompress(&info);
    jpeg_mem_src(&info, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
    jpeg_save_markers(&info, JPEG_APP0 + 1, 0xffff);
    jpeg_read_header(&info, TRUE);
  });
  require_picture_size(info.image_width, info.image_height);
  if (info.num_components == 4) throw Error("this JPEG is in CMYK, for print; save it in RGB");
  ColourPicture picture(info.image_height, info.image_width * kPixelBytes);
  guard.run([&] {
    info.out_color_space = JCS_EXT_RGBA;
    jpeg_start_decompress(&info);
    while (info.output_scanline < info.output_height) {
      JSAMPROW line = &picture(info.output_scanline, 0);
      jpeg_read_scanlines(&info, &line, 1);
    }
  });
  int orientation = kUpright;
  for (const jpeg_marker_struct* marker = info.marker_list; marker != nullptr; marker = marker->next)
    orientation = exif_orientation({marker->data, marker->data_length}, orientation);
  return upright(std::move(picture), orientation);
}

// By libpng's full interface. Its simplified one garbles interlaced 16-bit files, and gives neither the
// samples as they are stored nor Exif data.
struct Png {
  Guard guard{"this PNG cannot be read: "};
  png_structp png = png_create_read_struct(
      PNG_LIBPNG_VER_STRING, &guard,
      [](png_structp failed, png_const_charp cause) { Guard::fail(png_get_error_ptr(failed), cause); },
      [](png_structp, png_const_charp) {});
  png_infop info = png_create_info_struct(png);
  std::string_view unread;
  int orientation = kUpright;

  ~Png() { png_destroy_read_struct(&png, &info, nullptr); }

  void read_header(std::string_view bytes) {
    unread = bytes;
    png_set_read_fn(png, &unread, [](png_structp reader, png_bytep into, std::size_t count) {
      auto& rest = *static_cast<std::string_view*>(png_get_io_ptr(reader));
      if (count > rest.size()) png_error(reader, "it ends too soon");
      std::copy_n(rest.begin(), count, into);
      rest.remove_prefix(count);
    });
    guard.run([&] { png_read_info(png, info); });
    require_picture_size(png_get_image_width(png, info), png_get_image_height(png, info));
  }

  // With four channels these are colours, and with one they are the stored greys or palette indices. Sample
  // must have the file's own depth of 8 or 16 bits. Also reads the orientation, whose chunk may come last.
  template <class Sample>
  Matrix<Sample> read_samples(std::size_t channels) {
    Matrix<Sample> samples(png_get_image_height(png, info), png_get_image_width(png, info) * channels);
    std::vector<png_bytep> rows(samples.rows);
    for (std::size_t y = 0; y < rows.size(); ++y) rows[y] = reinterpret_cast<png_bytep>(&samples(y, 0));
    guard.run([&] {
      if (channels == kPixelBytes) {
        png_set_expand(png);
        png_set_gray_to_rgb(png);
        png_set_add_alpha(png, kWhite, PNG_FILLER_AFTER);
      } else {
        png_set_packing(png);
      }
      if (std::endian::native == std::endian::little) png_set_swap(png);
      png_read_image(png, rows.data());
    });
    guard.succeeds([&] { png_read_end(png, info); });  // damage after the samples does not spoil them
    png_uint_32 size = 0;
    png_bytep exif = nullptr;
    png_get_eXIf_1(png, info, &size, &exif);
    std::vector<std::uint8_t> block{'E', 'x', 'i', 'f', 0, 0};
    std::copy_n(exif, size, std::back_inserter(block));
    orientation = exif_orientation(block);
    return samples;
  }

  bool deep() const { return png_get_bit_depth(png, info) == 16; }
};

template <class Sample>
std::optional<ColourPicture> indices_as_greys(const Matrix<Sample>& samples) {
  ColourPicture greys(samples.rows, samples.columns * kPixelBytes, 255);
  for (std::size_t pixel = 0; pixel < samples.values.size(); ++pixel) {
    const int value = samples.values[pixel];
    if (value > 255 && value != kWhite) return std::nullopt;
    std::fill_n(&greys.values[pixel * kPixelBytes], 3, std::min(value, 255));
  }
  return greys;
}

std::string encode_png(const Matrix<std::uint8_t>& bytes, png_uint_32 format,
                       const std::vector<Colour>& palette = {}) {
  png_image image{.version = PNG_IMAGE_VERSION,
                  .width = static_cast<png_uint_32>(bytes.columns / PNG_IMAGE_PIXEL_CHANNELS(format)),
                  .height = static_cast<png_uint_32>(bytes.rows),
                  .format = format,
                  .flags = PNG_IMAGE_FLAG_FAST,
                  .colormap_entries = static_cast<png_uint_32>(palette.size())};
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string file(size, '\0');
  if (png_image_write_to_memory(&image, file.data(), &size, 0, bytes.values.data(), 0, palette.data()) == 0) {
    throw Error(std::string("the PNG cannot be written: ") + image.message);
  }
  file.resize(size);
  return file;
}

}  // namespace

Photo decode_photo(std::string_view bytes) {
  if (bytes.starts_with("\xff\xd8")) return {decode_jpeg(bytes)};
  if (!bytes.starts_with("\x89PNG")) throw Error("this is neither PNG nor JPEG; save it as one of them");
  Png file;
  file.read_header(bytes);
  if (!file.deep()) {
    ColourPicture picture = file.read_samples<std::uint8_t>(kPixelBytes);
    return {upright(std::move(picture), file.orientation)};
  }
  const DeepPicture deep = file.read_samples<std::uint16_t>(kPixelBytes);
  Photo photo{upright(to_bytes(deep), file.orientation)};
  if (auto spread = stretched(deep)) photo.stretched = upright(std::move(*spread), file.orientation);
  return photo;
}

std::optional<StoredIndices> decode_indices(std::string_view bytes) {
  if (!bytes.starts_with("\x89PNG")) return std::nullopt;
  Png file;
  file.read_header(bytes);
  if (png_get_channels(file.png, file.info) != 1) return std::nullopt;
  std::optional<ColourPicture> greys = file.deep() ? indices_as_greys(file.read_samples<std::uint16_t>(1))
                                                   : indices_as_greys(file.read_samples<std::uint8_t>(1));
  if (!greys) return std::nullopt;
  StoredIndices stored{upright(std::move(*greys), file.orientation)};
  png_colorp entries = nullptr;
  int count = 0;
  png_get_PLTE(file.png, file.info, &entries, &count);
  for (const png_color& entry : std::span(entries, count))
    stored.palette.push_back({entry.red, entry.green, entry.blue});
  return stored;
}

std::string encode_indices(const Matrix<std::uint8_t>& indices, const std::vector<Colour>& palette) {
  return encode_png(indices, palette.empty() ? PNG_FORMAT_GRAY : PNG_FORMAT_RGB_COLORMAP, palette);
}

std::string encode_mask(const LabelMatrix& mask) {
  Matrix<std::uint8_t> grey(mask.rows, mask.columns);
  std::transform(mask.values.begin(), mask.values.end(), grey.values.begin(),
                 [](Label label) { return label == 1 ? 255 : 0; });
  return encode_png(grey, PNG_FORMAT_GRAY);
}

std::string encode_picture(const ColourPicture& picture) {
  return encode_png(picture, PNG_FORMAT_RGBA);
}

}  // namespace arcut
