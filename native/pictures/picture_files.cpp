#include "pictures/picture_files.hpp"

#include <libexif/exif-data.h>
#include <png.h>

#include <algorithm>
#include <cstring>
#include <memory>

#include "arcut/error.hpp"
#include "pictures/decoders.hpp"

namespace arcut {
namespace {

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
  if (is_png(bytes)) return decode_png(bytes);
  if (bytes.starts_with("\xff\xd8")) return {decode_jpeg(bytes)};
  throw Error("this is neither PNG nor JPEG; save it as one of them");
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

std::optional<int> exif_orientation(std::span<const std::uint8_t> block) {
  const std::unique_ptr<ExifData, void (*)(ExifData*)> exif(
      exif_data_new_from_data(block.data(), block.size()), exif_data_unref);
  const ExifEntry* entry =
      exif ? exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
  if (entry == nullptr || entry->format != EXIF_FORMAT_SHORT || entry->size < 2) return std::nullopt;
  return exif_get_short(entry->data, exif_data_get_byte_order(exif.get()));
}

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

}  // namespace arcut
