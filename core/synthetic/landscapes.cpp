// Little landscapes whose tags go together: a ship needs a sea, rain needs clouds. Small things all but
// vanish in the noisy glimpse, so their tags must lean on the others'.
#include <algorithm>
#include <array>
#include <cmath>

#include "arcut/random.hpp"
#include "arcut/synthetic/lesson_data.hpp"

namespace arcut {
namespace {

// Neighbours in this order are the likeliest to share an edge.
enum Tag : std::uint8_t {
  kClouds,
  kRain,
  kNight,
  kStars,
  kMountain,
  kSnow,
  kTrees,
  kBeach,
  kSea,
  kShip,
  kTags
};
constexpr std::array<const char*, kTags> kTagNames = {"clouds", "rain",  "night", "stars", "mountain",
                                                      "snow",   "trees", "beach", "sea",   "ship"};

constexpr std::size_t kWidth = 192;
constexpr std::size_t kHeight = 128;
constexpr std::size_t kGlimpseWidth = 9;
constexpr std::size_t kGlimpseHeight = 6;
constexpr std::size_t kSamples = 3;  // across and down one pixel of the glimpse
constexpr double kGlimpseNoise = 50;

// The scene spans x from 0 to kAspect, and y from 0 at the top to 1.
constexpr double kAspect = 1.5;
constexpr double kHorizon = 0.62;

using Colour = std::array<double, 3>;

Colour blend(const Colour& from, const Colour& to, double share) {
  return {std::lerp(from[0], to[0], share), std::lerp(from[1], to[1], share),
          std::lerp(from[2], to[2], share)};
}

bool in_ellipse(double x, double y, double half_width, double half_height) {
  return x * x / (half_width * half_width) + y * y / (half_height * half_height) < 1;
}

// Its apex is the origin.
bool in_triangle(double x, double y, double slope, double height) {
  return y < height && std::abs(x) < slope * y;
}

double fraction(double value) {
  return value - std::floor(value);
}

struct Scene {
  std::array<bool, kTags> has{};
  double cloud_x;
  double peak_x;
  double peak_y;
  double ship_x;
  double tree_x;

  explicit Scene(Random& random)
      : cloud_x(random.uniform(0.3, 1.2)),
        peak_x(random.uniform(0.4, 1.1)),
        peak_y(random.uniform(0.2, 0.3)),
        ship_x(random.uniform(0.75, 1.25)),
        tree_x(random.uniform(0.1, 0.25)) {
    has[kClouds] = random.chance(0.5);
    has[kRain] = has[kClouds] && random.chance(0.75);
    has[kNight] = random.chance(0.35);
    has[kStars] = has[kNight] && random.chance(0.8);
    has[kMountain] = random.chance(0.5);
    has[kSnow] = has[kMountain] && random.chance(0.75);
    has[kTrees] = random.chance(has[kMountain] ? 0.8 : 0.15);
    has[kSea] = random.chance(0.55);
    has[kBeach] = has[kSea] && random.chance(0.75);
    has[kShip] = has[kSea] && random.chance(0.75);
  }

  Colour sky(double x, double y) const {
    const double dx = x - cloud_x;
    if (has[kClouds] &&
        (in_ellipse(dx, y - 0.17, 0.28, 0.055) || in_ellipse(dx + 0.06, y - 0.12, 0.12, 0.07) ||
         in_ellipse(dx - 0.1, y - 0.14, 0.09, 0.05))) {
      return has[kNight] ? Colour{125, 133, 160} : Colour{246, 248, 252};
    }
    const double star_y = fraction(6.3 * y + 0.4 * std::sin(7 * std::floor(6 * x)) + peak_x);
    const double star_x = fraction(6 * x);
    if (has[kStars] && y < 0.5 && in_ellipse(star_x - 0.5, star_y - 0.5, 0.05, 0.05)) return {255, 244, 190};
    if (has[kNight]) return blend({16, 24, 62}, {58, 70, 120}, y / kHorizon);
    return blend({104, 170, 232}, {206, 230, 248}, y / kHorizon);
  }

  Colour ground(double x, double y) const {
    const double shore = 0.5 + 0.9 * (y - kHorizon) * (y - kHorizon) * 3 + 0.02 * std::sin(30 * y);
    if (has[kSea] && x > shore) return blend({58, 132, 190}, {28, 92, 156}, (y - kHorizon) / (1 - kHorizon));
    if (has[kBeach] && x > shore - 0.12) return {238, 214, 156};
    return blend({134, 180, 96}, {92, 150, 76}, (y - kHorizon) / (1 - kHorizon));
  }

  Colour lit(const Colour& colour) const { return has[kNight] ? blend(colour, {16, 24, 62}, 0.45) : colour; }

  Colour solid(double x, double y) const {
    if (has[kShip]) {
      if (in_triangle(x - ship_x, y - 0.55, 0.42, 0.15)) return lit({252, 250, 244});
      if (y > 0.71 && y < 0.75 && std::abs(x - ship_x) < 0.81 - y) return lit({168, 58, 44});
    }
    if (has[kTrees] && (in_triangle(x - tree_x, y - 0.6, 0.3, 0.22) ||
                        in_triangle(x - tree_x - 0.15, y - 0.68, 0.3, 0.24))) {
      return lit({34, 96, 62});
    }
    if (y > kHorizon) return lit(ground(x, y));
    if (has[kMountain] && in_triangle(x - peak_x, y - peak_y, 1.15, 1)) {
      const bool snowy = has[kSnow] && y - peak_y < 0.11 + 0.015 * std::sin(70 * x);
      const Colour face = snowy ? Colour{250, 252, 255} : Colour{128, 122, 134};
      return lit(x > peak_x ? blend(face, {70, 70, 100}, 0.2) : face);
    }
    return sky(x, y);
  }

  Colour at(double x, double y) const {
    const double slant = 22 * (x + 0.25 * y);
    const bool raindrop = has[kRain] && y > 0.24 && y < 0.6 &&
                          std::abs(x + 0.25 * y - cloud_x - 0.05) < 0.24 && fraction(slant) < 0.2 &&
                          fraction(9 * y + 0.37 * std::floor(slant)) < 0.55;
    if (raindrop) return has[kNight] ? Colour{140, 170, 220} : Colour{48, 98, 176};
    return solid(x, y);
  }
};

// Each pixel's mean colour over a few samples, as red, green and blue in turn.
std::vector<float> photograph(const Scene& scene, std::size_t width, std::size_t height) {
  std::vector<float> channels(3 * width * height);
  const double step = kAspect / static_cast<double>(width * kSamples);
  for (std::size_t y = 0; y < height * kSamples; ++y) {
    for (std::size_t x = 0; x < width * kSamples; ++x) {
      const Colour colour =
          scene.at((static_cast<double>(x) + 0.5) * step, (static_cast<double>(y) + 0.5) * step);
      const std::size_t pixel = y / kSamples * width + x / kSamples;
      for (std::size_t c = 0; c < 3; ++c) {
        channels[3 * pixel + c] += static_cast<float>(colour.at(c) / (kSamples * kSamples));
      }
    }
  }
  return channels;
}

ColourPicture develop(const std::vector<float>& channels, std::size_t width, std::size_t height) {
  ColourPicture picture(height, 4 * width, 255);
  for (std::size_t i = 0; i < channels.size(); ++i) {
    picture.values[i / 3 * 4 + i % 3] = static_cast<std::uint8_t>(std::clamp(channels[i], 0.0F, 255.0F));
  }
  return picture;
}

}  // namespace

Dataset generate_landscapes(std::size_t count, std::uint64_t first_seed) {
  constexpr std::size_t kFeatures = 3 * kGlimpseWidth * kGlimpseHeight;
  Dataset data{Schema::numbered(kFeatures, kTags), FeatureMatrix::dense(count, kFeatures),
               LabelMatrix(count, kTags)};
  for (std::size_t tag = 0; tag < kTags; ++tag) data.schema.targets[tag].name = kTagNames.at(tag);
  for (std::size_t row = 0; row < count; ++row) {
    Random random(first_seed + row);
    const Scene scene(random);
    const std::vector<float> glimpse = photograph(scene, kGlimpseWidth, kGlimpseHeight);
    for (std::size_t i = 0; i < kFeatures; ++i) {
      data.features.values[row * kFeatures + i] =
          glimpse[i] + static_cast<float>(kGlimpseNoise * random.normal());
    }
    std::copy(scene.has.begin(), scene.has.end(), data.labels.row(row).begin());
  }
  return data;
}

Dataset generate_sunny_landscapes(std::size_t count, std::uint64_t first_seed) {
  Dataset data = generate_landscapes(count, first_seed);
  LabelMatrix labels(count, kTags + 1);
  for (std::size_t row = 0; row < count; ++row) {
    std::copy_n(data.labels.row(row).begin(), kTags, labels.row(row).begin());
    labels(row, kTags) = labels(row, kClouds) == 0 && labels(row, kNight) == 0 ? 1 : 0;
  }
  data.schema.targets.emplace_back().name = "sunny";
  data.labels = std::move(labels);
  return data;
}

Landscape generate_landscape(std::uint64_t seed) {
  Random random(seed);
  Dataset example = generate_landscapes(1, seed);
  return {develop(photograph(Scene(random), kWidth, kHeight), kWidth, kHeight),
          develop(example.features.values, kGlimpseWidth, kGlimpseHeight), std::move(example)};
}

}  // namespace arcut
