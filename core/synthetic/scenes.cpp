// Scenes to learn segmentation on. They imitate what makes photos hard: objects of several materials, shading
// and texture, clutter in the object's own colours, and strokes that miss whole parts.
#include "arcut/synthetic/scenes.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <numbers>

#include "arcut/random.hpp"
#include "tasks/segment/plane.hpp"

namespace arcut {
namespace {

using pictures::blurred;
using pictures::Plane;

// Every draw from the generator stands in a statement or a braced list of its own, so that compilers agree on
// their order.
float between(Random& random, double low, double high) {
  return static_cast<float>(random.uniform(low, high));
}

float scale_between(Random& random, double low, double high) {
  return static_cast<float>(std::exp(random.uniform(std::log(low), std::log(high))));
}

struct Point {
  float x = 0;
  float y = 0;

  Point moved(float angle, float length) const {
    return {x + length * std::cos(angle), y + length * std::sin(angle)};
  }
  Point towards(Point other, float share) const {
    return {x + share * (other.x - x), y + share * (other.y - y)};
  }
};

// A line with round ends, whose radius changes along it.
struct Capsule {
  Point start;
  Point end;
  float start_radius = 0;
  float end_radius = 0;

  // Positive inside.
  float depth(Point point) const {
    const Point along{end.x - start.x, end.y - start.y};
    const float share = std::clamp(((point.x - start.x) * along.x + (point.y - start.y) * along.y) /
                                       (along.x * along.x + along.y * along.y + 1e-6F),
                                   0.0F, 1.0F);
    const Point nearest = start.towards(end, share);
    const Point away{point.x - nearest.x, point.y - nearest.y};
    return start_radius + share * (end_radius - start_radius) - std::sqrt(away.x * away.x + away.y * away.y);
  }

  // Calls visit(pixel, its place) for the pixels that may lie within `margin` of it.
  template <class T, class Visit>
  void for_each_pixel(const Matrix<T>& shape, float margin, const Visit& visit) const {
    const float reach = std::max(start_radius, end_radius) + margin;
    const auto span = [&](float a, float b, std::size_t size) {
      const auto inside = [&](float at) {
        return static_cast<std::size_t>(std::clamp(at, 0.0F, static_cast<float>(size)));
      };
      return std::array{inside(std::min(a, b) - reach), inside(std::max(a, b) + reach + 1)};
    };
    const auto [left, right] = span(start.x, end.x, shape.columns);
    const auto [top, bottom] = span(start.y, end.y, shape.rows);
    for (std::size_t y = top; y < bottom; ++y) {
      for (std::size_t x = left; x < right; ++x) {
        visit(y * shape.columns + x, Point{static_cast<float>(x), static_cast<float>(y)});
      }
    }
  }
};

// Smooth random hills from −1 to 1, about one unit across.
class Noise {
 public:
  explicit Noise(Random& random) : heights_(kSide + 1, kSide + 1) {
    for (float& height : heights_.values) height = between(random, -1, 1);
    for (std::size_t k = 0; k <= kSide; ++k) heights_(k, kSide) = heights_(k, 0);
    for (std::size_t k = 0; k <= kSide; ++k) heights_(kSide, k) = heights_(0, k);
  }

  float operator()(float x, float y) const {
    x -= kSide * std::floor(x / kSide);
    y -= kSide * std::floor(y / kSide);
    // Rounding can leave a place on the far side, which repeats the near one.
    const std::size_t left = static_cast<std::size_t>(x) % kSide;
    const std::size_t top = static_cast<std::size_t>(y) % kSide;
    const auto line = [&](std::size_t row) {
      return heights_(row, left) + (x - std::floor(x)) * (heights_(row, left + 1) - heights_(row, left));
    };
    return line(top) + (y - std::floor(y)) * (line(top + 1) - line(top));
  }

 private:
  static constexpr std::size_t kSide = 64;
  Plane heights_;
};

constexpr double kTurn = 2 * std::numbers::pi;
using Shade = std::array<float, 3>;

Shade random_shade(Random& random) {
  const float light = between(random, 20, 225);
  const float saturation = random.chance(0.25) ? between(random, 0.3, 0.9) : between(random, 0, 0.35);
  // Warm and green hues are the commonest outdoors and in.
  const float hue = random.chance(0.6) ? between(random, 0.2, 1.9) : between(random, 0, kTurn);
  Shade shade;
  for (int c = 0; c < 3; ++c) shade[c] = light * (1 + saturation * std::cos(hue - c * float{kTurn / 3}));
  return shade;
}

Shade varied(Shade shade, Random& random, double amount) {
  const float light = scale_between(random, 1 / (1 + 4 * amount), 1 + 4 * amount);
  for (float& channel : shade)
    channel = std::min(channel * light * between(random, 1 - amount, 1 + amount), 255.0F);
  return shade;
}

// Two shades in patches, under a grain and slow changes of light.
class Material {
 public:
  Material(Shade shade, Random& random)
      : shade_(shade),
        patch_shade_(random.chance(0.25) ? random_shade(random) : varied(shade, random, 0.15)),
        patch_size_(scale_between(random, 5, 60)),
        patch_level_(between(random, 0, 0.9)),
        patch_sharpness_(scale_between(random, 1, 10)),
        grain_(scale_between(random, 0.02, 0.7)),
        grain_size_(scale_between(random, 1.5, 9)),
        stretch_(scale_between(random, 0.5, 2)),
        shading_(between(random, 0.05, 0.45)),
        axis_(Point().moved(between(random, 0, kTurn), 1)),
        origin_(between(random, 0, 4000)) {}

  const Shade& shade() const { return shade_; }

  Shade at(Point point, const Noise& noise) const {
    const float u = (point.x * axis_.x + point.y * axis_.y) * stretch_ + origin_;
    const float v = (point.y * axis_.x - point.x * axis_.y) / stretch_;
    const float grain = noise(u / grain_size_, v / grain_size_) +
                        0.6F * noise(v / 2.7F / grain_size_, u / 2.7F / grain_size_);
    const float hills = noise(v / patch_size_, u / patch_size_) + 0.15F * grain;
    const float patch = std::clamp((hills - patch_level_) * patch_sharpness_, 0.0F, 1.0F);
    const float light = std::max(1 + grain_ * grain, 0.1F) * (1 + shading_ * noise(u / 70, v / 70));
    Shade shade;
    for (int c = 0; c < 3; ++c) shade[c] = light * (shade_[c] + patch * (patch_shade_[c] - shade_[c]));
    return shade;
  }

 private:
  Shade shade_;
  Shade patch_shade_;
  float patch_size_;
  float patch_level_;
  float patch_sharpness_;
  float grain_;
  float grain_size_;
  float stretch_;
  float shading_;
  Point axis_;
  float origin_;
};

class PaintedScene {
 public:
  explicit PaintedScene(std::uint64_t seed) : random_(seed), noise_(random_) {
    const std::size_t longer = 380 + random_.below(100);
    const std::size_t shorter = 280 + random_.below(50);
    mask_ = random_.chance(0.7) ? LabelMatrix(shorter, longer) : LabelMatrix(longer, shorter);
    size_ = {static_cast<float>(mask_.columns), static_cast<float>(mask_.rows)};
    channels_.fill(Plane(mask_.rows, mask_.columns));
    strokes_ = LabelMatrix(mask_.rows, mask_.columns, kUnknown);
  }

  SegmentExample make() {
    paint_background();
    shape_object();
    paint_object();
    draw_strokes();
    // Sometimes it is the surroundings that are wanted, such as a sky.
    if (random_.chance(0.06)) {
      for (LabelMatrix* labels : {&strokes_, &mask_}) {
        for (Label& label : labels->values) label = label == kUnknown ? label : static_cast<Label>(1 - label);
      }
    }
    return {photograph(), std::move(strokes_), std::move(mask_)};
  }

 private:
  Point anywhere() { return {between(random_, 0, size_.x), between(random_, 0, size_.y)}; }
  const Material& any_of(const std::vector<Material>& materials) {
    return materials[random_.below(materials.size())];
  }

  // Calls visit(pixel, place, depth) inside the capsule, whose outline is roughened.
  template <class Visit>
  void for_each_inside(const Capsule& capsule, float roughness, const Visit& visit) {
    capsule.for_each_pixel(mask_, 1.5F * roughness + 1, [&](std::size_t pixel, Point at) {
      float depth = capsule.depth(at);
      if (depth < -1.5F * roughness) return;
      depth += roughness * (noise_(at.x / 25, at.y / 25) + 0.3F * noise_(at.y / 6, at.x / 6));
      if (depth > 0) visit(pixel, at, depth);
    });
  }

  // A part of the object joins the mask. Detail stays inside it.
  enum class Layer : std::uint8_t { kBackground, kPart, kDetail };

  void paint(const Capsule& capsule, const Material& material, Layer layer) {
    const float radius = std::max(capsule.start_radius, capsule.end_radius);
    const float roughness = std::min(radius, 40.0F) * between(random_, 0, 0.3);
    const float rim = between(random_, -0.1, 0.4);
    const float light = between(random_, 0.85, 1.15);
    for_each_inside(capsule, roughness, [&](std::size_t pixel, Point at, float depth) {
      if (layer == Layer::kDetail && mask_.values[pixel] == 0) return;
      if (layer == Layer::kPart) mask_.values[pixel] = 1;
      const float rounded = light * (1 - rim / (1 + 6 * depth / radius));
      const Shade shade = material.at(at, noise_);
      for (int c = 0; c < 3; ++c) channels_[c].values[pixel] = shade[c] * rounded;
    });
  }

  Capsule random_capsule(Point start, float radius, double longest) {
    const float length = radius * scale_between(random_, 0.5, longest);
    const Point end = start.moved(between(random_, 0, kTurn), length);
    return {start, end, radius, radius * between(random_, 0.5, 1.2)};
  }

  void paint_background() {
    for (std::size_t k = 2 + random_.below(5); k > 0; --k) {
      const bool akin = !ground_.empty() && random_.chance(0.4);
      ground_.emplace_back(akin ? varied(any_of(ground_).shade(), random_, 0.15) : random_shade(random_),
                           random_);
    }
    paint({{}, {}, 2000, 2000}, ground_[0], Layer::kBackground);
    for (std::size_t walls = random_.below(4); walls > 0; --walls) {
      const Point through = anywhere();
      const Point centre = through.moved(static_cast<float>(random_.below(4) * kTurn / 4), 1500);
      paint({centre, centre, 1500, 1500}, any_of(ground_), Layer::kBackground);
    }
    for (auto things = static_cast<int>(scale_between(random_, 1, 120)); things > 1; --things) {
      const Point start = anywhere();
      const Capsule thing = random_capsule(start, scale_between(random_, 2, 35), 12);
      paint(thing, random_.chance(0.8) ? any_of(ground_) : Material(random_shade(random_), random_),
            Layer::kBackground);
    }
    const int blur = random_.chance(0.3) ? static_cast<int>(1 + random_.below(8)) : 0;
    for (Plane& channel : channels_) channel = blurred(std::move(channel), blur);
  }

  // A body, and limbs that grow from it and from each other.
  void shape_object() {
    const float radius = scale_between(random_, 20, 85);
    const float stray = random_.chance(0.2) ? 0.35F : 0.14F;
    const Point centre{size_.x * between(random_, 0.5 - stray, 0.5 + stray),
                       size_.y * between(random_, 0.5 - stray, 0.5 + stray)};
    const float angle = between(random_, 0, kTurn);
    const float half_length = between(random_, 10, 85);
    parts_.push_back({centre.moved(angle, -half_length), centre.moved(angle, half_length), radius,
                      radius * between(random_, 0.6, 1.1)});
    for (std::size_t limbs = random_.below(8); limbs > 0; --limbs) {
      const Capsule parent = parts_[random_.chance(0.7) ? 0 : random_.below(parts_.size())];
      const Point joint =
          parent.start.towards(parent.end, random_.chance(0.7) ? static_cast<float>(random_.below(2)) : 0.5F);
      const float direction = between(random_, 0, kTurn);
      const Point start = joint.moved(direction, 0.6F * parent.end_radius);
      const float thickness = std::max(parent.end_radius * between(random_, 0.2, 0.8), 4.0F);
      const float bend = between(random_, -0.7, 0.7);
      const Point end = start.moved(direction + bend, between(random_, 15, 85));
      parts_.push_back({start, end, thickness, thickness * between(random_, 0.5, 1.1)});
    }
    // A portrait's shoulders, or anything else that runs out of the picture.
    if (random_.chance(0.2)) {
      const Point foot{centre.x + between(random_, -60, 60), size_.y + 20};
      parts_.push_back({centre, foot, 0.7F * radius, radius * between(random_, 0.7, 1.8)});
    }
  }

  void paint_object() {
    std::vector<Material> skins;
    for (std::size_t k = 1 + random_.below(4); k > 0; --k) {
      const double kind = random_.uniform();
      const Shade shade = kind < 0.25                    ? varied(any_of(ground_).shade(), random_, 0.15)
                          : kind < 0.5 && !skins.empty() ? varied(skins[0].shade(), random_, 0.15)
                                                         : random_shade(random_);
      skins.emplace_back(shade, random_);
    }
    if (random_.chance(0.25)) {
      const Point start = anywhere();
      paint(random_capsule(start, between(random_, 10, 40), 4), any_of(skins), Layer::kBackground);
    }
    if (random_.chance(0.5)) cast_shadow();
    for (std::size_t k = parts_.size(); k-- > 0;) {
      paint(parts_[k], k == 0 || random_.chance(0.4) ? skins[0] : any_of(skins), Layer::kPart);
    }
    for (auto details = static_cast<int>(scale_between(random_, 1, 25)); details > 1; --details) {
      const Capsule part = parts_[random_.below(parts_.size())];
      const Point on_axis = part.start.towards(part.end, between(random_, 0, 1));
      const Point start = on_axis.moved(between(random_, 0, kTurn), 0.7F * part.end_radius);
      const Capsule detail = random_capsule(start, scale_between(random_, 2, 35), 6);
      paint(detail, random_.chance(0.8) ? any_of(skins) : Material(random_shade(random_), random_),
            Layer::kDetail);
    }
  }

  void cast_shadow() {
    const Point shift{between(random_, -25, 25), between(random_, 5, 30)};
    const float darkness = between(random_, 0.2, 0.7);
    const float softness = scale_between(random_, 2, 20);
    Capsule shadow = parts_[0];
    for (Point* end : {&shadow.start, &shadow.end}) *end = {end->x + shift.x, end->y + shift.y};
    for_each_inside(shadow, 5, [&](std::size_t pixel, Point, float depth) {
      for (Plane& channel : channels_)
        channel.values[pixel] *= 1 - darkness * std::min(depth / softness, 1.0F);
    });
  }

  // Whether the pen would lie in the picture and well inside that side.
  bool fits(Point at, Label side, float margin) const {
    if (at.x < 3 || at.y < 3 || at.x > size_.x - 4 || at.y > size_.y - 4) return false;
    for (int k = 0; k <= 8; ++k) {
      const Point probe = at.moved(k * float{kTurn / 8}, k == 8 ? 0 : margin);
      const auto x = static_cast<std::size_t>(std::clamp(probe.x, 0.0F, size_.x - 1));
      const auto y = static_cast<std::size_t>(std::clamp(probe.y, 0.0F, size_.y - 1));
      if (mask_(y, x) != side) return false;
    }
    return true;
  }

  // Draws until the pen would stray. Returns whether it drew anything.
  bool draw(Point at, float angle, float length, Label side, float margin) {
    const float curl = between(random_, -0.012, 0.012) * static_cast<float>(side == 0 ? 1 : 0.4);
    bool drew = false;
    for (; length > 0 && fits(at, side, margin); length -= 2, angle += 2 * curl, drew = true) {
      for_each_inside({at, at, pen_, pen_}, 0, [&](std::size_t pixel, Point, float) {
        if (mask_.values[pixel] == side) strokes_.values[pixel] = side;
      });
      at = at.moved(angle, 2);
    }
    return drew;
  }

  bool draw_along(const Capsule& part) {
    const Point start = part.start.towards(part.end, between(random_, 0, 0.3));
    const float angle =
        std::atan2(part.end.y - start.y, part.end.x - start.x) + between(random_, -0.15, 0.15);
    const float length = std::hypot(part.end.x - start.x, part.end.y - start.y) + part.end_radius / 2;
    return draw(start, angle, length * between(random_, 0.7, 1.1), 1, 3);
  }

  // A careless hand draws one stroke on the body and a few far off. A careful one follows limbs and outline.
  void draw_strokes() {
    pen_ = between(random_, 1.2, 3);
    const bool careful = random_.chance(0.5);
    while (!draw_along(parts_[0]) && !draw(anywhere(), 0, 60, 1, 3)) continue;
    for (std::size_t k = 1; careful && k < parts_.size(); ++k) {
      if (random_.chance(0.6)) draw_along(parts_[k]);
    }
    const Point centre = parts_[0].start.towards(parts_[0].end, 0.5F);
    const std::size_t count = 2 + random_.below(3);
    const float first = between(random_, 0, kTurn);
    bool drew = false;
    for (std::size_t k = 0; k < count; ++k) {
      const float bearing = first + static_cast<float>(k * kTurn / count) + between(random_, -0.5, 0.5);
      const float margin = careful ? between(random_, 8, 35) : between(random_, 20, 70);
      float out = 0;
      while (out < size_.x && !fits(centre.moved(bearing, out), 0, margin)) out += 4;
      const Point middle = centre.moved(bearing, out);
      for (const float turn : {0.25F, -0.25F}) {
        const float angle = bearing + turn * float{kTurn} + between(random_, -0.3, 0.3);
        drew = draw(middle, angle, between(random_, 20, careful ? 110 : 70), 0, 6) || drew;
      }
    }
    while (!drew) drew = draw(anywhere(), first, 100, 0, 3);
  }

  ColourPicture photograph() {
    ColourPicture photo(mask_.rows, mask_.columns * kPixelBytes, 255);
    const int blur = 1 + static_cast<int>(random_.below(2));
    for (Plane& channel : channels_) channel = blurred(std::move(channel), blur);
    const float speckle = between(random_, 1, 7);
    const float colourfulness = random_.chance(0.05) ? 0 : 1;
    for (std::size_t pixel = 0; pixel < mask_.values.size(); ++pixel) {
      const float grey =
          (channels_[0].values[pixel] + channels_[1].values[pixel] + channels_[2].values[pixel]) / 3;
      const float noisy = grey + between(random_, -speckle, speckle);
      for (std::size_t c = 0; c < 3; ++c) {
        const float value = noisy + colourfulness * (channels_[c].values[pixel] - grey);
        photo.values[pixel * kPixelBytes + c] = static_cast<std::uint8_t>(std::clamp(value, 0.0F, 255.0F));
      }
    }
    return photo;
  }

  Random random_;
  Noise noise_;
  Point size_;
  std::array<Plane, 3> channels_;
  LabelMatrix mask_;
  LabelMatrix strokes_;
  std::vector<Material> ground_;
  std::vector<Capsule> parts_;
  float pen_ = 0;
};

}  // namespace

SegmentExample generate_scene(std::uint64_t seed) {
  return PaintedScene(seed).make();
}

}  // namespace arcut
