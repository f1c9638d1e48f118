#include "arcut/tasks/segment.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>

#include "arcut/error.hpp"
#include "arcut/random.hpp"
#include "arcut/synthetic/scenes.hpp"
#include "arcut/tasks/model.hpp"

namespace arcut {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

// A noisy orange disc on blue, with a dot on each.
SegmentExample disc(std::size_t width, std::size_t height) {
  SegmentExample example{{height, width * kPixelBytes, 255}, {height, width, kUnknown}, {height, width}};
  Random random(1);
  for (std::size_t y = 0; y < height; ++y) {
    for (std::size_t x = 0; x < width; ++x) {
      const bool inside = std::hypot(x - 0.5 * width, y - 0.5 * height) < 0.3 * std::min(width, height);
      example.mask(y, x) = static_cast<Label>(inside);
      const Colour colour = inside ? Colour{210, 120, 40} : Colour{50, 90, 160};
      for (std::size_t c = 0; c < 3; ++c)
        example.photo(y, x * kPixelBytes + c) = colour[c] + random.below(20);
    }
  }
  example.strokes(height / 2, width / 2) = 1;
  example.strokes(height / 10, width / 10) = 0;
  return example;
}

double error_on(const SegmentExample& example, const SegmentModel& model = default_segment_model()) {
  return wrong_share(Segmenter(example.photo, model).cut(example.strokes), example.mask);
}

TEST(Segment, FindsAPlainOutlineAtEverySize) {
  for (const auto [width, height] :
       {std::array{40U, 30U}, {161U, 97U}, {301U, 199U}, {350U, 410U}, {901U, 703U}}) {
    EXPECT_LT(error_on(disc(width, height)), 0.002) << width;
  }
}

TEST(Segment, CutsScenesThatItWasNotTrainedOn) {
  double mean = 0;
  for (std::uint64_t seed = 0; seed < 10; ++seed) mean += error_on(generate_scene(100'000 + seed)) / 10;
  EXPECT_LT(mean, 0.05);
}

TEST(Segment, KeepsEveryStrokeAndForgetsEarlierOnes) {
  const SegmentExample example = disc(640, 480);
  Segmenter segmenter(example.photo);
  const LabelMatrix first = segmenter.cut(example.strokes);
  LabelMatrix more = example.strokes;
  more(240, 321) = 0;  // beside the foreground's only pixel
  more(470, 630) = 1;
  const LabelMatrix second = segmenter.cut(more);
  for (std::size_t pixel = 0; pixel < more.values.size(); ++pixel) {
    ASSERT_TRUE(more.values[pixel] == kUnknown || second.values[pixel] == more.values[pixel]) << pixel;
  }
  EXPECT_EQ(segmenter.cut(example.strokes), first);
}

// Noisy discs of different colours in rows of five, touching, with a dot on each and one on the grey around
// them.
SegmentExample discs(int count, std::size_t cell) {
  const std::size_t width = 7 * cell;
  const std::size_t height = 5 * cell;
  SegmentExample example{{height, width * kPixelBytes, 255}, {height, width, kUnknown}, {height, width}};
  Random random(1);
  for (std::size_t y = 0; y < height; ++y) {
    for (std::size_t x = 0; x < width; ++x) {
      const int across = static_cast<int>(x / cell) - 1;
      const int place = 5 * (static_cast<int>(y / cell) - 1) + across;
      const double off_centre = std::hypot(x % cell - 0.5 * cell, y % cell - 0.5 * cell);
      const bool inside =
          across >= 0 && across < 5 && place >= 0 && place < count && off_centre < 0.52 * cell;
      const int label = inside ? place + 1 : 0;
      example.mask(y, x) = static_cast<Label>(label);
      if (off_centre < 0.1 * cell && (inside || x < cell)) example.strokes(y, x) = example.mask(y, x);
      const int code = (13 + 5 * label) % 27;
      const std::array levels{code / 9, code / 3 % 3, code % 3};
      for (std::size_t c = 0; c < 3; ++c)
        example.photo(y, x * kPixelBytes + c) = 110 * levels[c] + random.below(20);
    }
  }
  return example;
}

TEST(Segment, CutsOutManyObjectsAndKeepsTheirStrokes) {
  for (const auto& [count, cell] : {std::pair(2, 20U), {7, 60U}, {15, 60U}}) {
    SegmentExample example = discs(count, cell);
    example.strokes(3 * cell / 2, 3 * cell / 2) = 2;  // amid the first disc's stroke
    const LabelMatrix cut = Segmenter(example.photo).cut(example.strokes);
    EXPECT_LT(wrong_share(cut, example.mask), 0.005) << count;
    for (std::size_t pixel = 0; pixel < cut.values.size(); ++pixel) {
      const Label stroke = example.strokes.values[pixel];
      ASSERT_TRUE(stroke == kUnknown || cut.values[pixel] == stroke) << pixel;
    }
  }
}

TEST(Segment, TheBackgroundMayBeAnyOfManyClasses) {
  SegmentExample example = discs(3, 30);
  for (LabelMatrix* labels : {&example.strokes, &example.mask}) {
    for (Label& label : labels->values) label = label == kUnknown ? kUnknown : static_cast<Label>(3 - label);
  }
  EXPECT_LT(error_on(example), 0.005);
  EXPECT_THAT([&] { SegmentTrainer().add(example); }, ThrowsMessage<Error>(HasSubstr("two classes")));
}

TEST(Segment, CutsFlatAndThinPictures) {
  for (const auto [width, height] :
       {std::array{2U, 1U}, {1U, 2U}, {40'000U, 1U}, {1U, 40'000U}, {50U, 50U}}) {
    LabelMatrix strokes(height, width, kUnknown);
    strokes.values.front() = 1;
    strokes.values.back() = 0;
    const LabelMatrix cut = Segmenter({height, width * kPixelBytes, 255}).cut(strokes);
    EXPECT_EQ(cut.values.front(), 1);
    EXPECT_EQ(cut.values.back(), 0);
  }
}

TEST(Segment, RefusesStrokesAndModelsThatDoNotFit) {
  const SegmentExample example = disc(40, 30);
  const auto refused = [&](const LabelMatrix& strokes, const char* cause) {
    EXPECT_THAT([&] { Segmenter(example.photo).cut(strokes); }, ThrowsMessage<Error>(HasSubstr(cause)));
  };
  refused({40, 30, 1}, "the same size");
  refused({30, 40, 1}, "no stroke on the background");
  refused({30, 40, 0}, "no stroke on the foreground");
  refused({30, 40, 2}, "no stroke of class 0");
  refused({30, 40, 16}, "a class from 0 to 15");
  EXPECT_THROW(Segmenter({}), Error);
  SegmentModel model = default_segment_model();
  model.passes[0].edge[0] = -1;
  EXPECT_THROW(Segmenter(example.photo, model), Error);
}

TEST(Segment, LearnsWhatItsMasksShow) {
  SegmentExample example = disc(60, 50);
  example.mask = {50, 60};
  example.mask(25, 30) = 1;
  SegmentTrainer trainer;
  EXPECT_THROW(trainer.step(), Error);
  trainer.add(example);
  while (!trainer.done()) trainer.step();
  EXPECT_THROW(trainer.add(example), Error);
  const auto loaded = std::get<SegmentModel>(read_model(write_model(trainer.model())));
  EXPECT_GT(error_on(example), 0.2);
  EXPECT_LT(error_on(example, loaded), 0.01);
}

}  // namespace
}  // namespace arcut
