#include <array>
#include <csetjmp>
#include <cstdio>
#include <string>

#include "arcut/error.hpp"
#include "pictures/decoders.hpp"

// clang-format off
#include <jpeglib.h>  // needs <cstdio>
#include <jerror.h>   // needs <jpeglib.h>
// clang-format on

namespace arcut {
namespace {

// libjpeg reports an error by a long jump, so each call to it goes through run().
class Decoder {
 public:
  Decoder() {
    info.err = jpeg_std_error(&errors_);
    info.client_data = &failure_;
    errors_.error_exit = fail;
    errors_.emit_message = [](j_common_ptr common, int) {
      // After these warnings libjpeg would invent the rest of the picture. Undamaged photos cause the others.
      const int code = common->err->msg_code;
      if (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE ||
          code == JWRN_MUST_RESYNC) {
        fail(common);
      }
    };
    run([&] { jpeg_create_decompress(&info); });
  }
  Decoder(const Decoder&) = delete;
  Decoder& operator=(const Decoder&) = delete;
  ~Decoder() { jpeg_destroy_decompress(&info); }

  // The calls may hold nothing that needs destroying.
  template <class Calls>
  void run(const Calls& calls) {
    if (setjmp(failure_) == 0) return calls();
    std::array<char, JMSG_LENGTH_MAX> message{};
    errors_.format_message(reinterpret_cast<j_common_ptr>(&info), message.data());
    throw Error(std::string("this JPEG cannot be read: ") + message.data());
  }

  jpeg_decompress_struct info{};

 private:
  static void fail(j_common_ptr common) { std::longjmp(*static_cast<std::jmp_buf*>(common->client_data), 1); }

  jpeg_error_mgr errors_{};
  std::jmp_buf failure_{};
};

int orientation(const jpeg_decompress_struct& info) {
  for (const jpeg_marker_struct* marker = info.marker_list; marker != nullptr; marker = marker->next) {
    if (const std::optional<int> code = exif_orientation({marker->data, marker->data_length})) return *code;
  }
  return kUpright;
}

}  // namespace

ColourPicture decode_jpeg(std::string_view bytes) {
  Decoder decoder;
  jpeg_decompress_struct& info = decoder.info;
  decoder.run([&] {
    jpeg_mem_src(&info, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
    jpeg_save_markers(&info, JPEG_APP0 + 1, 0xffff);
    jpeg_read_header(&info, TRUE);
  });
  require_picture_size(info.image_width, info.image_height);
  if (info.num_components == 4) throw Error("this JPEG is in CMYK, for print; save it in RGB");
  ColourPicture picture(info.image_height, info.image_width * kPixelBytes);
  decoder.run([&] {
    info.out_color_space = JCS_EXT_RGBA;
    jpeg_start_decompress(&info);
    while (info.output_scanline < info.output_height) {
      JSAMPROW line = &picture(info.output_scanline, 0);
      jpeg_read_scanlines(&info, &line, 1);
    }
  });
  return upright(std::move(picture), orientation(info));
}

}  // namespace arcut
