#include "tasks/segment/band_graph.hpp"

#include <algorithm>
#include <cstring>
#include <limits>

#include "tasks/segment/geodesic.hpp"

namespace arcut::pictures {
namespace {

// A small pixel is in the band if the other label lies this near.
constexpr std::size_t kBandReach = 2;
// It is compared with the small pixels this near.
constexpr std::size_t kSampleReach = 4;

using Shade = std::array<float, 3>;

Shade shade_at(const ColourPicture& photo, std::size_t pixel) {
  const std::uint8_t* bytes = &photo.values[pixel * kPixelBytes];
  return {static_cast<float>(bytes[0]), static_cast<float>(bytes[1]), static_cast<float>(bytes[2])};
}

float squared_change(const Shade& a, const Shade& b) {
  return (a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1]) + (a[2] - b[2]) * (a[2] - b[2]);
}

// The pixels within `reach` of one, clipped to the picture.
struct Window {
  Window(const LabelMatrix& shape, std::size_t x, std::size_t y, std::size_t reach)
      : left(x - std::min(x, reach)),
        top(y - std::min(y, reach)),
        right(std::min(x + reach + 1, shape.columns)),
        bottom(std::min(y + reach + 1, shape.rows)) {}

  std::size_t left;
  std::size_t top;
  std::size_t right;
  std::size_t bottom;
};

enum Zone : Label { kOutside, kRim, kBand };

// Also opens the band around strokes that the cut contradicts, which happens where both kinds share a pixel.
LabelMatrix find_zones(const LabelMatrix& cut, const StrokeMap& marks, std::size_t factor) {
  LabelMatrix zones(cut.rows, cut.columns);
  const auto open = [&](std::size_t x, std::size_t y) {
    for (const Zone zone : {kRim, kBand}) {
      const Window window(cut, x, y, kBandReach - static_cast<std::size_t>(zone == kBand));
      for (std::size_t line = window.top; line < window.bottom; ++line) {
        for (std::size_t k = window.left; k < window.right; ++k)
          zones(line, k) = std::max<Label>(zones(line, k), zone);
      }
    }
  };
  for (std::size_t s = 0; s < 2; ++s) {
    for_each_step(cut, kSteps[s], [&](std::size_t a, std::size_t b) {
      if (cut.values[a] == cut.values[b]) return;
      for (const std::size_t pixel : {a, b}) open(pixel % cut.columns, pixel / cut.columns);
    });
  }
  for (std::size_t y = 0; y < marks.rows; ++y) {
    for (std::size_t x = 0; x < marks.columns; ++x) {
      if (marks(y, x) == 0 || label_of_mark(marks(y, x)) == cut(y / factor, x / factor)) continue;
      open(x / factor, y / factor);
    }
  }
  return zones;
}

LabelMatrix enlarge(const LabelMatrix& cut, std::size_t factor, const StrokeMap& shape) {
  LabelMatrix large(shape.rows, shape.columns);
  std::vector<Label> line(cut.columns * factor);
  for (std::size_t y = 0; y < large.rows; ++y) {
    for (std::size_t x = 0; y % factor == 0 && x < cut.columns; ++x) {
      for (std::size_t k = 0; k < factor; ++k) line[x * factor + k] = cut(y / factor, x);
    }
    std::memcpy(&large(y, 0), line.data(), large.columns);
  }
  return large;
}

// What each side looks like around one small pixel, away from the outline where the two mix.
class Surroundings {
 public:
  void gather(const ColourPicture& small, const LabelMatrix& cut, Label object, std::size_t x,
              std::size_t y) {
    for (Side& side : sides_) side = {};
    const Window window(cut, x, y, kSampleReach);
    for (std::size_t line = window.top; line < window.bottom; ++line) {
      for (std::size_t k = window.left + (line + window.left) % 2; k < window.right; k += 2) {
        const bool side = cut(line, k) == object;
        const auto same = [&](Label label) { return (label == object) == side; };
        const Window near(cut, k, line, 1);
        const bool inner = same(cut(near.top, k)) && same(cut(near.bottom - 1, k)) &&
                           same(cut(line, near.left)) && same(cut(line, near.right - 1));
        sides_[static_cast<std::size_t>(side)].add(shade_at(small, line * cut.columns + k), inner ? 1 : 0.1F);
      }
    }
  }

  // From −1 to 1, by the nearer mean and then by the likelier shade.
  std::array<float, 2> likeness(const Shade& shade) const {
    if (sides_[0].count == 0 || sides_[1].count == 0) return {};
    const float to_back = sides_[0].squared_change_from_mean(shade);
    const float to_fore = sides_[1].squared_change_from_mean(shade);
    const float back = sides_[0].density(shade);
    const float fore = sides_[1].density(shade);
    return {(to_back - to_fore) / (to_back + to_fore + 200), (fore - back) / (fore + back)};
  }

 private:
  struct Side {
    static constexpr std::size_t kMost = 48;
    static_assert(2 * kMost > (2 * kSampleReach + 1) * (2 * kSampleReach + 2));

    void add(const Shade& shade, float weight) {
      for (std::size_t c = 0; c < shade.size(); ++c) {
        channels[c][count] = shade[c];
        sum[c] += weight * shade[c];
      }
      weights[count++] = weight;
      total += weight;
    }

    float squared_change_from_mean(const Shade& shade) const {
      return squared_change(shade, {sum[0] / total, sum[1] / total, sum[2] / total});
    }

    float density(const Shade& shade) const {
      std::array<float, 4> sums{};
      for (std::size_t first = 0; first < count; first += sums.size()) {
        for (std::size_t lane = 0; lane < sums.size(); ++lane) {
          const std::size_t k = first + lane;
          const float change = 200 + squared_change(shade, {channels[0][k], channels[1][k], channels[2][k]});
          sums[lane] += weights[k] / (change * change);
        }
      }
      return (sums[0] + sums[1] + sums[2] + sums[3]) / total;
    }

    std::array<std::array<float, kMost>, 3> channels{};
    std::array<float, kMost> weights{};
    std::size_t count = 0;
    Shade sum{};
    float total = 0;
  };

  std::array<Side, 2> sides_;
};

// The object's part of the cut, blurred and read at a point between its pixels: from −1 to 1.
float lean(const LabelMatrix& cut, Label object, std::size_t x, std::size_t y, float right, float down) {
  const auto share = [](float offset, int side) {
    return side == 0 ? 0.75F - offset * offset : (0.5F + side * offset) * (0.5F + side * offset) / 2;
  };
  const Window near(cut, x, y, 1);
  const std::array columns{near.left, x, near.right - 1};
  const std::array lines{near.top, y, near.bottom - 1};
  float sum = 0;
  for (int j = 0; j < 3; ++j) {
    for (int i = 0; i < 3; ++i) {
      const auto inside = static_cast<float>(cut(lines[j], columns[i]) == object);
      sum += share(down, j - 1) * share(right, i - 1) * inside;
    }
  }
  return 2 * sum - 1;
}

bool in_sight(const LabelMatrix& cut, Label object, std::size_t x, std::size_t y) {
  const Window window(cut, x, y, kSampleReach);
  for (std::size_t line = window.top; line < window.bottom; ++line) {
    const auto labels = cut.row(line).subspan(window.left, window.right - window.left);
    if (std::find(labels.begin(), labels.end(), object) != labels.end()) return true;
  }
  return false;
}

// The small pixels of one line that are in the band or its rim.
std::vector<std::size_t> open_columns(const LabelMatrix& zones, std::size_t line) {
  std::vector<std::size_t> columns;
  for (std::size_t k = 0; k < zones.columns; ++k) {
    if (zones(line, k) != kOutside) columns.push_back(k);
  }
  return columns;
}

// The pixels are in rising order, so each neighbour's node is found by a cursor that only moves forward.
void join_neighbours(const ColourPicture& photo, const std::vector<std::uint32_t>& pixels,
                     GraphExample& example) {
  const std::size_t width = width_of(photo);
  std::array<std::size_t, kSteps.size()> cursors{};
  std::vector<float>& features = example.edge_features.values;
  for (std::size_t node = 0; node < pixels.size(); ++node) {
    const std::size_t x = pixels[node] % width;
    for (std::size_t s = 0; s < kSteps.size(); ++s) {
      const Step step = kSteps[s];
      if (x + step.x >= width || (step.y < 0 && pixels[node] < width)) continue;
      const std::size_t wanted = pixels[node] - (step.y < 0 ? width : 0) + step.x;
      std::size_t& other = cursors[s];
      while (pixels[other] < wanted) ++other;
      if (pixels[other] != wanted || (example.known[node] != kUnknown && example.known[other] != kUnknown))
        continue;
      example.edges.push_back({static_cast<int>(other), static_cast<int>(node)});
      const float change = squared_change(shade_at(photo, pixels[node]), shade_at(photo, wanted));
      for (const float alike : {1.0F, 100 / (100 + change), 1000 / (1000 + change)}) {
        features.push_back(alike / step.length);
      }
    }
  }
  example.edge_features.rows = example.edges.size();
}

}  // namespace

BandGraph::BandGraph(const ColourPicture& photo, const StrokeMap& marks, std::size_t factor,
                     const ColourPicture& small, const LabelMatrix& cut)
    : graph{{}, {}, {0, kEdgeFeatures}},
      enlarged(enlarge(cut, factor, marks)),
      photo_(photo),
      small_(small),
      cut_(cut),
      factor_(factor),
      zones_(find_zones(cut, marks, factor)) {
  std::vector<std::size_t> columns;
  for (std::size_t y = 0; y < marks.rows; ++y) {
    const std::size_t line = y / factor;
    if (y % factor == 0) columns = open_columns(zones_, line);
    for (const std::size_t k : columns) {
      for (std::size_t x = k * factor; x < std::min((k + 1) * factor, marks.columns); ++x) {
        pixels.push_back(static_cast<std::uint32_t>(y * marks.columns + x));
        graph.known.push_back(zones_(line, k) == kRim ? cut(line, k) : label_of_mark(marks(y, x)));
      }
    }
  }
  join_neighbours(photo, pixels, graph);
}

const GraphExample& BandGraph::example(Label object) {
  const auto offset = [&](std::size_t at) {
    return (static_cast<float>(at % factor_) + 0.5F) / static_cast<float>(factor_) - 0.5F;
  };
  Matrix<float> features(pixels.size(), kNodeFeatures);
  const std::size_t width = width_of(photo_);
  // The surroundings of a pixel of the small photo are gathered once, for all the nodes that lie in it.
  struct SmallPixel {
    std::size_t line = std::numeric_limits<std::size_t>::max();
    bool in_sight = false;
    Surroundings surroundings;
  };
  std::vector<SmallPixel> small_pixels(cut_.columns);
  for (std::size_t node = 0; node < pixels.size(); ++node) {
    const std::size_t x = pixels[node] % width;
    const std::size_t y = pixels[node] / width;
    const std::size_t k = x / factor_;
    const std::size_t line = y / factor_;
    if (zones_(line, k) == kRim) continue;
    SmallPixel& small = small_pixels[k];
    if (small.line != line) {
      small.line = line;
      small.in_sight = in_sight(cut_, object, k, line);
      if (small.in_sight) small.surroundings.gather(small_, cut_, object, k, line);
    }
    if (!small.in_sight) {
      features(node, 0) = -1;
      continue;
    }
    const auto [by_mean, by_shade] = small.surroundings.likeness(shade_at(photo_, pixels[node]));
    features(node, 0) = lean(cut_, object, k, line, offset(x), offset(y));
    features(node, 1) = by_mean;
    features(node, 2) = by_shade;
  }
  graph.node_features = std::move(features);
  return graph;
}

}  // namespace arcut::pictures
