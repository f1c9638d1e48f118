#include "arcut/tasks/segment.hpp"

#include <filesystem>

#include "arcut/error.hpp"
#include "pictures/picture_files.hpp"
#include "shell.hpp"

namespace arcut {
namespace {

// Each file there shows a box from (8, 8) to (23, 15) on 48 × 32 pixels: orange on blue, unless it is grey.
const std::string kPictures = ARCUT_SOURCE_FOLDER "/tests/cli/pictures/";

class Segment : public Shell {
 protected:
  static ColourPicture load(const std::string& name) { return decode_picture(get(kPictures + name)); }

  static void put_strokes(const std::string& path, Colour fore, Colour back,
                          ColourPicture strokes = {32, 48 * kPixelBytes}) {
    for (std::size_t x = 12; x < 20; ++x) {
      for (const auto& [y, ink] : {std::pair(12, fore), std::pair(25, back)}) {
        std::copy(ink.begin(), ink.end(), &strokes(y, x * kPixelBytes));
        strokes(y, x * kPixelBytes + 3) = 255;
      }
    }
    put(path, encode_picture(strokes));
  }

  static LabelMatrix box() {
    LabelMatrix mask(32, 48);
    for (std::size_t y = 8; y < 16; ++y) std::fill_n(&mask(y, 8), 16, 1);
    return mask;
  }
};

TEST_F(Segment, ReadsEveryFormOfPicture) {
  const ColourPicture plain = load("colour.png");
  EXPECT_EQ(load("palette.png"), plain);
  EXPECT_EQ(load("deep.png"), plain);
  EXPECT_EQ(load("deep-interlaced.png"), plain);
  EXPECT_EQ(load("turned-6.png"), plain);
  EXPECT_EQ(load("turned-7-exif-last.png"), plain);
  EXPECT_EQ(load("alpha.png").values.back(), 0);
  put_strokes("strokes.png", {0, 255, 0}, {255, 0, 0});
  for (const auto& entry : std::filesystem::directory_iterator(kPictures)) {
    const Json report = json("arcut segment '" + entry.path().string() + "' strokes.png -o mask.png");
    EXPECT_EQ(find_mask(decode_picture(get("mask.png"))), box()) << entry.path();
    EXPECT_EQ(report["foreground_pixels"], 128);
  }
}

// Its grey is 1000 around the box and 1040 in it, with one dead pixel and one hot.
TEST_F(Segment, StretchesANarrowRangeOfSixteenBits) {
  const Photo narrow = decode_photo(get(kPictures + "deep-narrow.png"));
  EXPECT_EQ(narrow.plain(10, 10 * kPixelBytes), narrow.plain(2, 2 * kPixelBytes));
  const ColourPicture stretched = narrow.stretched.value_or(narrow.plain);
  EXPECT_GT(stretched(10, 10 * kPixelBytes), stretched(2, 2 * kPixelBytes) + 100);
  EXPECT_FALSE(decode_photo(get(kPictures + "deep.png")).stretched);
}

TEST_F(Segment, FindsStrokesOnACopyOfAPhotoThatItStretches) {
  put("photo.png", get(kPictures + "deep-dim.png"));
  ASSERT_TRUE(decode_photo(get("photo.png")).stretched);
  put_strokes("strokes.png", {0, 255, 0}, {255, 0, 0}, load("deep-dim.png"));
  put("truth.png", encode_mask(box()));
  EXPECT_EQ(json("arcut segment photo.png strokes.png --truth truth.png -o mask.png")["wrong"], 0);
}

TEST_F(Segment, RefusesEveryTruncatedPicture) {
  for (const char* name : {"colour.png", "deep-interlaced.png", "turned-6.jpg", "turned-3.jpg"}) {
    const std::string bytes = get(kPictures + name);
    for (std::size_t size = 0; size + 20 < bytes.size(); ++size) {
      EXPECT_THROW(decode_picture(bytes.substr(0, size)), Error) << name << size;
    }
  }
}

TEST_F(Segment, NamesWhatIsWrongWithItsInput) {
  put("photo.png", get(kPictures + "colour.png"));
  put_strokes("unclear.png", {255, 0, 0}, {0, 0, 255});
  put("small.png", encode_mask({8, 8}));
  put("text.png", "hello");
  std::string huge = get(kPictures + "grey.jpg");
  put("huge.jpg", huge.replace(huge.find("\xff\xc0") + 5, 4, "\xf0\x01\xf0\x01"));
  refused("arcut segment photo.png unclear.png -o mask.png", 1, "--foreground");
  refused("arcut segment photo.png small.png -o mask.png", 1, "small.png: the photo has 48 x 32 pixels");
  refused("arcut segment text.png unclear.png -o mask.png", 1, "text.png: this is neither PNG nor JPEG");
  refused("arcut segment huge.jpg unclear.png -o mask.png", 1, "50000000 pixels");
  refused("arcut segment photo.png unclear.png --foreground red -o mask.png", 2, "takes a colour");
  EXPECT_THAT(listing(), Not(testing::Contains("mask.png")));
  EXPECT_EQ(
      json("arcut segment photo.png unclear.png --foreground '#FF0000' -o mask.png")["foreground_pixels"],
      128);
}

// An index on the box, another around it, and a third in a corner.
Matrix<std::uint8_t> index_strokes(std::uint8_t rest) {
  Matrix<std::uint8_t> indices(32, 48, rest);
  std::fill_n(&indices(12, 12), 8, 5);
  std::fill_n(&indices(25, 4), 20, 1);
  std::fill_n(&indices(2, 38), 8, 3);
  return indices;
}

TEST_F(Segment, AnswersInTheIndicesOrPaletteOfItsStrokes) {
  put("photo.png", get(kPictures + "colour.png"));
  const std::vector<Colour> black(6);
  const std::vector<Colour> vivid{{}, {128, 0, 0}, {0, 128, 0}, {128, 128, 0}, {0, 0, 128}, {128, 0, 128}};
  for (const std::vector<Colour>& palette : {std::vector<Colour>{}, black, vivid}) {
    put("strokes.png", encode_indices(index_strokes(0), palette));
    const Json report = json("arcut segment photo.png strokes.png -o mask.png -q");
    EXPECT_EQ(report["classes"].size(), 3);
    const StoredIndices mask = decode_indices(get("mask.png")).value_or(StoredIndices{});
    EXPECT_EQ(mask.palette, palette);
    ASSERT_EQ(mask.greys.rows, 32);
    const LabelMatrix inside = box();
    for (std::size_t pixel = 0; pixel < inside.values.size(); ++pixel) {
      ASSERT_EQ(mask.greys.values[pixel * kPixelBytes] == 5, inside.values[pixel] == 1) << pixel;
    }
  }
}

TEST_F(Segment, ScoresManyClassesAgainstATruthOfIndices) {
  put("photo.png", get(kPictures + "colour.png"));
  put("strokes.png", encode_indices(index_strokes(0), {}));
  Matrix<std::uint8_t> truth = index_strokes(255);
  std::fill_n(&truth(10, 10), 4, 1);  // on the box, so the cut differs
  put("truth.png", encode_indices(truth, {}));
  const Json report = json("arcut segment photo.png strokes.png --truth truth.png -o mask.png -q");
  EXPECT_EQ(report["scored_pixels"], 40);
  EXPECT_EQ(report["wrong"], 0.1);
  put("truth.png", encode_mask(box()));
  refused("arcut segment photo.png strokes.png --truth truth.png -o mask.png -q", 1, "no pixel of index 1");
}

TEST_F(Segment, TrainsOnFoldersOfPictures) {
  ok("mkdir photos strokes masks");
  put("photos/box.JPG", get(kPictures + "turned-6.jpg"));
  put_strokes("strokes/box.png", {255, 255, 255}, {255, 0, 0});
  put("masks/other.png", encode_mask(box()));
  const std::string train = "arcut train-segment --photos photos --strokes strokes --masks masks -o m.json";
  refused(train, 1, "masks has no mask for photos/box.JPG");
  put("masks/box.png", encode_mask(box()));
  const Json report = json(train);
  EXPECT_EQ(report["photos"], 1);
  EXPECT_EQ(report["scenes"], 0);
  EXPECT_EQ(
      json("arcut segment photos/box.JPG strokes/box.png --model m.json --truth masks/box.png -o mask.png")
          ["wrong"],
      0);
  EXPECT_EQ(json("arcut inspect m.json")["kind"], "segment");
  refused("arcut train-segment --photos photos -o m.json", 2, "go together");
}

TEST_F(Segment, ReadsIndicesAsStoredWhateverTheGamma) {
  // These strokes are indices 1 and 2, and the file declares a gamma of 1.
  const ColourPicture strokes = load("../strokes/indices-linear.png");
  EXPECT_EQ(strokes(25, 12 * kPixelBytes), 1);
  EXPECT_EQ(strokes(12, 12 * kPixelBytes), 2);
}

}  // namespace
}  // namespace arcut
