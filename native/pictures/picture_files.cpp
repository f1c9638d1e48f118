#include "pictures/picture_files.hpp"

#include <png.h>

#include <algorithm>

#include "arcut/error.hpp"
#include "pictures/jpeg.hpp"
#include "pictures/png.hpp"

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
  if (bytes.starts_with("\x89PNG")) return decode_png(bytes);
  if (bytes.starts_with("\xff\xd8")) return {decode_jpeg(bytes)};
  throw Error("this is neither PNG nor JPEG; save it as one of them");
}

ColourPicture decode_picture(std::string_view bytes) {
  return bytes.starts_with("\x89PNG") ? decode_png_marks(bytes) : decode_photo(bytes).plain;
}

std::optional<StoredIndices> decode_indices(std::string_view bytes) {
  return bytes.starts_with("\x89PNG") ? decode_png_indices(bytes) : std::nullopt;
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
