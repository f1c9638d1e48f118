#include "tasks/segment/coarse_graph.hpp"

#include <cmath>

namespace arcut::pictures {
namespace {

using Channels = std::array<Plane, 3>;

// Lightness from 0 to 255, then red against green and yellow against blue.
Channels opponent_colours(const ColourPicture& photo) {
  Channels channels;
  channels.fill(Plane(photo.rows, width_of(photo)));
  for (std::size_t pixel = 0; pixel < channels[0].values.size(); ++pixel) {
    const float red = photo.values[pixel * kPixelBytes];
    const float green = photo.values[pixel * kPixelBytes + 1];
    const float blue = photo.values[pixel * kPixelBytes + 2];
    channels[0].values[pixel] = (red + green + blue) / 3;
    channels[1].values[pixel] = 1.5F * (red - green);
    channels[2].values[pixel] = 0.6F * (red + green) - 1.2F * blue;
  }
  return channels;
}

// Each colour channel divided by the lightness. A shadow hardly changes these ratios.
Channels tint_colours(const Channels& colours) {
  constexpr float kDark = 25;
  const std::vector<float>& light = colours[0].values;
  const auto over_light = [&](const Plane& plane) {
    return plane_like(plane, [&](std::size_t at) { return 100 * plane.values[at] / (light[at] + kDark); });
  };
  return {plane_like(colours[0], [&](std::size_t at) { return 20 * std::log(light[at] + kDark); }),
          over_light(colours[1]), over_light(colours[2])};
}

StepPlanes changes_of(const Channels& colours) {
  StepPlanes changes = step_planes(colours[0], [&](std::size_t a, std::size_t b, std::size_t) {
    float sum = 0;
    for (const Plane& plane : colours) {
      sum += (plane.values[a] - plane.values[b]) * (plane.values[a] - plane.values[b]);
    }
    return std::sqrt(sum);
  });
  const float unit = 1 + (mean_of(changes[0].values) + mean_of(changes[1].values)) / 2;
  for (Plane& plane : changes) {
    for (float& change : plane.values) change /= unit;
  }
  return changes;
}

// From −1 at `against` to 1 at the foreground.
float nearness(float fore, float against) {
  return (against - fore) / (against + fore + 1e-3F);
}

// The weight of each pixel as a sample of one side's colours.
Plane samples_of(Label side, const StrokeMap& marks, const LabelMatrix& earlier) {
  constexpr float kCutWeight = 0.2F;
  const Mark mark = side == 1 ? kForeMark : kBackMark;
  return plane_like(marks, [&](std::size_t pixel) {
    if ((marks.values[pixel] & mark) != 0) return 1.0F;
    return !earlier.values.empty() && earlier.values[pixel] == side ? kCutWeight : 0;
  });
}

}  // namespace

CoarseGraph::CoarseGraph(const ColourPicture& photo) {
  const Channels colours = opponent_colours(photo);
  const Channels tints = tint_colours(colours);
  const Plane& shape = colours[0];
  lengths_ = step_planes(shape, [](std::size_t, std::size_t, std::size_t s) { return kSteps[s].length; });
  changes_ = changes_of(colours);
  const Channels soft_tints{blurred(tints[0], 1), blurred(tints[1], 1), blurred(tints[2], 1)};
  tints_ = changes_of(soft_tints);

  // An outline changes along one direction only, and a texture along all.
  const Plane texture = blurred(
      plane_like(shape,
                 [&](std::size_t at) { return std::min(changes_[0].values[at], changes_[1].values[at]); }),
      6);
  outlines_ = step_planes(shape, [&](std::size_t a, std::size_t b, std::size_t s) {
    const float clear = changes_[s].values[a] / (0.5F + texture.values[a] + texture.values[b]);
    return std::min(clear * clear, 9.0F) + 0.01F * kSteps[s].length;
  });
  const Plane roughness =
      plane_like(shape, [&](std::size_t at) { return std::log(0.1F + texture.values[at]); });
  spaces_.push_back({{&colours[0], &colours[1], &colours[2]}, {3, 3, 3}});
  spaces_.push_back({{&roughness, &soft_tints[1], &soft_tints[2]}, {0.2F, 2, 2}});

  edges_.edge_features = {0, kEdgeFeatures};
  for (std::size_t s = 0; s < 2; ++s) {
    for_each_step(shape, kSteps[s], [&](std::size_t a, std::size_t b) {
      const auto alike = [](float change) { return 1 / (1 + change * change); };
      const float change = changes_[s].values[a];
      edges_.edges.push_back({static_cast<int>(b), static_cast<int>(a)});
      std::vector<float>& values = edges_.edge_features.values;
      values.insert(values.end(), {1, alike(change), alike(2 * change), alike(tints_[s].values[a]),
                                   1 / (1 + outlines_[s].values[a])});
    });
  }
  edges_.edge_features.rows = edges_.edges.size();
}

GraphExample CoarseGraph::example(const StrokeMap& marks, const LabelMatrix& earlier) const {
  const std::size_t pixels = marks.values.size();
  GraphExample example = edges_;
  std::vector<Distances> seeds(pixels);
  for (std::size_t pixel = 0; pixel < pixels; ++pixel) {
    example.known.push_back(label_of_mark(marks.values[pixel]));
    if ((marks.values[pixel] & kForeMark) != 0) seeds[pixel].from[0] = 0;
    if ((marks.values[pixel] & kBackMark) != 0) seeds[pixel].from[1] = 0;
  }

  const Plane fore = samples_of(1, marks, earlier);
  const Plane back = samples_of(0, marks, earlier);
  const Plane colour = spaces_[0].balance_of(fore, back);
  const Plane texture = spaces_[1].balance_of(fore, back);
  const Plane balance =
      plane_like(marks, [&](std::size_t at) { return (colour.values[at] + texture.values[at]) / 2; });
  // A path pays for the pixels that look like the other side.
  const auto trespass = [&](float side) {
    return step_planes(balance, [&](std::size_t a, std::size_t b, std::size_t s) {
      const float unlike = 0.5F - side * (balance.values[a] + balance.values[b]) / 4;
      return (0.01F + unlike * unlike) * kSteps[s].length;
    });
  };
  const StepPlanes fore_trespass = trespass(1);
  const StepPlanes back_trespass = trespass(-1);

  // The frame is likely background, except where the foreground plainly runs out to it.
  constexpr float kPlainly = 0.6F;
  const std::vector<Distances> reach = spread(seeds, fore_trespass, back_trespass);
  Plane frame(marks.rows, marks.columns);
  for (std::size_t y = 0, at = 0; y < marks.rows; ++y) {
    for (std::size_t x = 0; x < marks.columns; ++x, ++at) {
      if (!on_frame(marks, x, y) || nearness(reach[at].fore(), reach[at].back()) > kPlainly) continue;
      seeds[at].from[2] = 0;
      frame.values[at] = 1;
    }
  }

  example.node_features = {pixels, kNodeFeatures};
  std::size_t column = 0;
  const auto add_feature = [&](const auto& value) {
    for (std::size_t at = 0; at < pixels; ++at) example.node_features(at, column) = value(at);
    ++column;
  };
  const auto add_nearness = [&](const std::vector<Distances>& found) {
    add_feature([&](std::size_t at) { return nearness(found[at].fore(), found[at].back()); });
    add_feature([&](std::size_t at) {
      return nearness(found[at].fore(), std::min(found[at].back(), found[at].frame()));
    });
  };
  const Plane against_frame = spaces_[0].balance_of(fore, frame);
  const Plane last_cut = blurred(
      plane_like(marks, [&](std::size_t at) { return earlier.values.empty() ? 0 : earlier.values[at]; }), 4);
  for (const Plane* plane : {&colour, &texture, &against_frame, &last_cut})
    add_feature([&](std::size_t at) { return plane->values[at]; });
  const StepPlanes doubts = step_planes(balance, [&](std::size_t a, std::size_t b, std::size_t s) {
    const float change = balance.values[a] - balance.values[b];
    return change * change + 0.002F * kSteps[s].length;
  });
  const std::vector<Distances> plain = spread(seeds, lengths_, lengths_);
  add_nearness(plain);
  for (const StepPlanes* costs : {&changes_, &outlines_, &tints_, &doubts}) {
    add_nearness(spread(seeds, *costs, *costs));
  }
  add_nearness(spread(seeds, fore_trespass, back_trespass));

  // How far the background strokes keep from the foreground's hints at the object's size.
  float gap = 0;
  float strokes = 0;
  for (std::size_t pixel = 0; pixel < pixels; ++pixel) {
    if ((marks.values[pixel] & kBackMark) == 0) continue;
    gap += plain[pixel].fore();
    ++strokes;
  }
  add_feature([&](std::size_t at) { return nearness(plain[at].fore(), gap / strokes / 2); });
  add_feature(
      [&](std::size_t at) { return std::max(colour.values[at], 0.0F) * std::max(texture.values[at], 0.0F); });
  return example;
}

void drop_islands(LabelMatrix& cut, const StrokeMap& marks) {
  LabelMatrix kept(cut.rows, cut.columns);
  std::vector<std::size_t> open;
  const auto reach = [&](std::size_t pixel) {
    if (cut.values[pixel] != 1 || kept.values[pixel] == 1) return;
    kept.values[pixel] = 1;
    open.push_back(pixel);
  };
  for (std::size_t pixel = 0; pixel < marks.values.size(); ++pixel) {
    if ((marks.values[pixel] & kForeMark) != 0) reach(pixel);
  }
  while (!open.empty()) {
    const std::size_t x = open.back() % cut.columns;
    const std::size_t y = open.back() / cut.columns;
    open.pop_back();
    for (std::size_t line = y > 0 ? y - 1 : 0; line < std::min(y + 2, cut.rows); ++line) {
      for (std::size_t k = x > 0 ? x - 1 : 0; k < std::min(x + 2, cut.columns); ++k)
        reach(line * cut.columns + k);
    }
  }
  cut = std::move(kept);
}

}  // namespace arcut::pictures
