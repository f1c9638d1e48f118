#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "arcut/error.hpp"
#include "arcut/picture.hpp"
#include "arcut/random.hpp"

namespace arcut {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

constexpr std::size_t kSide = 40;
constexpr Colour kGreen{0, 255, 0};
constexpr Colour kRed{255, 0, 0};
constexpr Colour kBlue{0, 0, 255};

ColourPicture canvas(std::uint8_t grey, std::uint8_t alpha = 255) {
  ColourPicture picture(kSide, kSide * kPixelBytes, grey);
  for (std::size_t at = 3; at < picture.values.size(); at += kPixelBytes) picture.values[at] = alpha;
  return picture;
}

ColourPicture photo() {
  ColourPicture picture = canvas(0);
  Random random(1);
  for (std::size_t at = 0; at < picture.values.size(); ++at) {
    if (at % kPixelBytes != 3) picture.values[at] = 40 + random.below(130);
  }
  return picture;
}

// A soft brush: pure on its line, half as strong beside it, and faint beyond.
ColourPicture painted(ColourPicture picture, const std::vector<Colour>& inks) {
  for (std::size_t k = 0; k < inks.size(); ++k) {
    for (int offset = -2; offset <= 2; ++offset) {
      const int cover = std::array{255, 128, 40}[std::abs(offset)];
      for (std::size_t x = 0; x < kSide; ++x) {
        std::uint8_t* pixel = &picture(10 * k + 5 + offset, x * kPixelBytes);
        for (int c = 0; c < 3; ++c)
          pixel[c] = pixel[3] == 0 ? inks[k][c] : pixel[c] + (inks[k][c] - pixel[c]) * cover / 255;
        if (pixel[3] == 0) pixel[3] = cover;
      }
    }
  }
  return picture;
}

TEST(Strokes, AreFoundOnAnyCanvasWithSoftEdges) {
  for (const ColourPicture& under : {canvas(0), canvas(255), canvas(0, 0), photo()}) {
    const Strokes strokes = find_strokes(painted(under, {kRed, kGreen}), photo());
    EXPECT_EQ(strokes.foreground, kGreen);
    for (std::size_t y = 0; y < kSide; ++y) {
      const Label nearest = y < 10 ? 0 : 1;
      const std::size_t off = y < 20 ? std::abs(static_cast<int>(y % 10) - 5) : 5;
      for (const Label label : strokes.labels.row(y)) {
        ASSERT_TRUE((off <= 1 && label == nearest) || (off > 0 && label == kUnknown)) << y;
      }
    }
  }
}

TEST(Strokes, NamedColoursSettleWhatIsAmbiguous) {
  const ColourPicture two = painted(canvas(0), {kRed, kBlue});
  const ColourPicture three = painted(canvas(0), {kRed, kBlue, kGreen});
  EXPECT_EQ(find_strokes(two, photo(), {kRed, {}}).labels(5, 0), 1);
  EXPECT_EQ(find_strokes(two, photo(), {{}, kRed}).labels(15, 0), 1);
  EXPECT_EQ(find_strokes(three, photo(), {kRed, kBlue}).labels(25, 0), kUnknown);

  const auto refused = [](const ColourPicture& picture, const StrokeColours& named, const char* cause) {
    EXPECT_THAT([&] { find_strokes(picture, photo(), named); }, ThrowsMessage<Error>(HasSubstr(cause)));
  };
  refused(two, {}, "say which is the object's with option \"foreground\"");
  refused(three, {}, "more than two colours");
  refused(two, {kGreen, kRed}, "no stroke has the foreground colour #00ff00");
  refused(painted(canvas(0), {kRed}), {}, "only one colour (#ff0000)");
  refused(canvas(0), {}, "nothing is painted");
  refused({kSide + 1, kSide * kPixelBytes}, {}, "the same size");
}

TEST(Strokes, ATrimapNeedsNoCanvas) {
  ColourPicture trimap = canvas(0);
  std::fill(trimap.row(30).begin(), trimap.row(30).end(), 255);
  for (std::size_t at = 0; at < trimap.columns; ++at) trimap(29, at) = at % kPixelBytes == 3 ? 255 : 128;
  const LabelMatrix labels = find_strokes(trimap, photo(), {Colour{255, 255, 255}, Colour{}}).labels;
  EXPECT_EQ(labels, find_mask(trimap));
  EXPECT_EQ((std::array{labels(28, 0), labels(29, 0), labels(30, 0)}),
            (std::array<Label, 3>{0, kUnknown, 1}));
}

}  // namespace
}  // namespace arcut
