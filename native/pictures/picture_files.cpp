#include "pictures/picture_files.hpp"

#include <png.h>

#include <algorithm>
#include <memory>

#include "arcut/error.hpp"
#include "pictures/jpeg.hpp"

namespace arcut {
namespace {

ColourPicture decode_png(std::string_view bytes) {
  png_image image{.version = PNG_IMAGE_VERSION};
  const std::unique_ptr<png_image, void (*)(png_image*)> release(&image, png_image_free);
  const auto check = [&](int succeeded) {
    if (succeeded == 0) throw Error(std::string("this PNG cannot be read: ") + image.message);
  };
  check(png_image_begin_read_from_memory(&image, bytes.data(), bytes.size()));
  require_picture_size(image.width, image.height);
  image.format = PNG_FORMAT_RGBA;
  image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;  // else 16 bits are taken as linear light, and come out paler
  ColourPicture picture(image.height, image.width * kPixelBytes);
  check(png_image_finish_read(&image, nullptr, picture.values.data(), 0, nullptr));
  return picture;
}

std::string encode_png(const Matrix<std::uint8_t>& bytes, png_uint_32 format) {
  png_image image{.version = PNG_IMAGE_VERSION,
                  .width = static_cast<png_uint_32>(bytes.columns / PNG_IMAGE_PIXEL_CHANNELS(format)),
                  .height = static_cast<png_uint_32>(bytes.rows),
                  .format = format,
                  .flags = PNG_IMAGE_FLAG_FAST};
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string file(size, '\0');
  if (png_image_write_to_memory(&image, file.data(), &size, 0, bytes.values.data(), 0, nullptr) == 0) {
    throw Error(std::string("the PNG cannot be written: ") + image.message);
  }
  file.resize(size);
  return file;
}

}  // namespace

ColourPicture decode_picture(std::string_view bytes) {
  if (bytes.starts_with("\x89PNG")) return decode_png(bytes);
  if (bytes.starts_with("\xff\xd8")) return decode_jpeg(bytes);
  throw Error("this is neither PNG nor JPEG; save it as one of them");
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
