#include "pictures/orientation.hpp"

#include <libexif/exif-data.h>

#include <cstring>
#include <memory>

namespace arcut {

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
