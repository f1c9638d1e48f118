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
  refused(three, {kRed, {}}, "more than two colours");
  refused(two, {kGreen, kRed}, "no stroke has the foreground colour #00ff00");
  refused(painted(canvas(0), {kRed}), {}, "only one colour (#ff0000)");
  refused(canvas(0), {}, "nothing is painted");
  refused({kSide + 1, kSide * kPixelBytes}, {}, "the same size");
}

TEST(Strokes, SoftEdgesAreNotTakenForAnotherInk) {
  // On black, the edge of the red stroke has the colour of the dark red one.
  const std::vector<Colour> inks{kBlue, kGreen, {128, 0, 0}, kRed};
  for (const ColourPicture& under : {canvas(0), canvas(255), canvas(0, 0)}) {
    const Strokes strokes = find_strokes(painted(under, inks), photo());
    EXPECT_EQ(strokes.colours, inks);
    for (std::size_t y = 0; y < kSide; ++y) {
      const Label label = strokes.labels(y, 20);
      EXPECT_TRUE(label == static_cast<Label>(y / 10) || (y % 10 != 5 && label == kUnknown)) << y;
    }
  }
}

// A line of each colour, on every other row.
ColourPicture lines(ColourPicture picture, const std::vector<Colour>& inks) {
  for (std::size_t k = 0; k < inks.size(); ++k) {
    for (std::size_t x = 5; x < 25; ++x)
      std::copy(inks[k].begin(), inks[k].end(), &picture(2 * k + 1, x * kPixelBytes));
  }
  return picture;
}

auto refuses(const char* cause) {
  return ThrowsMessage<Error>(HasSubstr(cause));
}

TEST(Strokes, TakeSixteenColoursAndNoMore) {
  std::vector<Colour> inks;
  const std::array<std::uint8_t, 3> levels{0, 128, 255};
  for (int k = 1; k <= 16; ++k) inks.push_back({levels[k / 9], levels[k / 3 % 3], levels[k % 3]});
  EXPECT_EQ(find_strokes(lines(canvas(0), inks), photo()).colours, inks);
  inks.push_back(kRed);
  EXPECT_THAT([&] { find_strokes(lines(canvas(0), inks), photo()); }, refuses("17 colours"));
}

TEST(Strokes, WarnOfColoursThatCountAsOne) {
  const Strokes strokes = find_strokes(lines(canvas(0), {kRed, kRed, {240, 20, 20}, kGreen}), photo());
  EXPECT_EQ(strokes.colours.size(), 2);
  EXPECT_THAT(strokes.notes, ::testing::ElementsAre(HasSubstr("#f01414 and #ff0000 are too alike")));
}

std::vector<Colour> greys(const std::vector<std::uint8_t>& indices) {
  std::vector<Colour> colours;
  for (const std::uint8_t index : indices) colours.emplace_back().fill(index);
  return colours;
}

Strokes indexed(std::uint8_t rest, const std::vector<std::uint8_t>& indices,
                const StrokeColours& named = {}) {
  return find_strokes(lines(canvas(rest), greys(indices)), photo(), named);
}

TEST(Strokes, MayBeClassIndicesOnZeroOr255) {
  const Strokes on_zero = indexed(0, {7, 1, 2});
  EXPECT_TRUE(on_zero.indexed);
  EXPECT_EQ(on_zero.colours, greys({1, 2, 7}));
  EXPECT_EQ(on_zero.labels(1, 5), 2);
  EXPECT_EQ(on_zero.labels(0, 0), kUnknown);
  EXPECT_THAT(on_zero.notes, ::testing::ElementsAre(HasSubstr("with 0 for no stroke")));
  EXPECT_EQ(indexed(255, {2, 1, 0}).colours, greys({0, 1, 2}));
}

TEST(Strokes, OfTwoIndicesTheBackgroundIsZeroOrElseTheOuterOne) {
  EXPECT_EQ(indexed(255, {1, 0}).colours, greys({0, 1}));
  EXPECT_EQ(indexed(0, {1, 2}).colours, greys({1, 2}));
  EXPECT_EQ(indexed(0, {2, 1}).colours, greys({2, 1}));
  EXPECT_EQ(indexed(0, {2, 1}, {.foreground = Colour{2, 2, 2}}).colours, greys({1, 2}));
}

TEST(Strokes, AmbiguousIndicesAreRefusedUntilExplained) {
  EXPECT_THAT([] { indexed(0, {1, 2, 255}); }, refuses("both 0 and 255"));
  EXPECT_EQ(indexed(0, {1, 2, 255}, {.unlabelled = 0}).colours, greys({1, 2, 255}));
  EXPECT_EQ(indexed(0, {1, 2, 255}, {.unlabelled = 255}).colours, greys({0, 1, 2}));
  EXPECT_THAT([] { indexed(2, {0, 1}); }, refuses("neither 0 nor 255"));
  EXPECT_THAT([] { indexed(0, {1}); }, refuses("only one class index"));
}

TEST(Strokes, SmoothedIndicesAreRefused) {
  EXPECT_THAT(
      [] {
        find_strokes(painted(canvas(0), greys({4, 8})), photo());
      },
      refuses("run into each other"));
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
