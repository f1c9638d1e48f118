// The inner loops of learning, on 16 labels or landmarks at a time.
//
// kernels.cpp is compiled once for each vector width, and the widest that the processor has is chosen at run
// time. Every width adds in the same order and none fuses a multiply with an add, so all give the same bits.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "arcut/matrix.hpp"

namespace arcut {

inline constexpr std::size_t kLanes = 16;

struct alignas(64) Lanes : std::array<float, kLanes> {};

constexpr std::size_t blocks_for(std::size_t count) {
  return (count + kLanes - 1) / kLanes;
}

inline constexpr std::array<std::int32_t, kLanes> kLaneBits{
    0x1, 0x2, 0x4, 0x8, 0x10, 0x20, 0x40, 0x80, 0x100, 0x200, 0x400, 0x800, 0x1000, 0x2000, 0x4000, 0x8000};

// A label's part in one example's game. The low bit is its true value.
enum LabelRole : std::uint8_t { kFree0, kFree1, kKnown0, kKnown1, kAbsent };

// A bit for each lane. All lanes start absent.
struct LaneRoles {
  std::uint16_t truth = 0;
  std::uint16_t known = 0;
  std::uint16_t present = 0;

  LabelRole operator[](std::size_t lane) const {
    if (((present >> lane) & 1) == 0) return kAbsent;
    return static_cast<LabelRole>(((truth >> lane) & 1) + 2 * ((known >> lane) & 1));
  }

  // A label is given only where it has a true value.
  static LaneRoles of(const std::array<Label, kLanes>& truth, const std::array<Label, kLanes>& given) {
    LaneRoles roles;
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
      roles.truth |= truth[lane] == 1 ? kLaneBits[lane] : 0;
      roles.known |= given[lane] != kUnknown ? kLaneBits[lane] : 0;
      roles.present |= truth[lane] != kUnknown ? kLaneBits[lane] : 0;
    }
    return roles;
  }
};

// A Gain, in single precision.
struct LaneGain {
  float slope0;
  float slope1;
  float rise;
  float fall;
  float peak;
};

// Sums by lane over free labels, taken as if no edge touched them.
struct LaneSums {
  Lanes loss{};
  Lanes gain{};
  Lanes residual{};  // Σ (q − y)
};

// What one example's step needs beside its unary terms.
struct LaneScales {
  float curvature;
  float edge_curvature;  // added in the linked lanes
  float weight_rate;     // the change of a weight for each unit that q falls, at a feature of 1
  float intercept_rate;
};

struct LaneStep {
  bool moved;
  float slack;  // how far the unary terms must move before a q does; negative if one would now
};

struct Kernels {
  const char* name;

  // sum = start + Σ_k x_k weights[k], and weights[k] += x_k change. Lanes from `used` on may be left alone.
  void (*dot)(FeatureRow x, const Lanes* weights, const Lanes& start, std::size_t used, Lanes& sum);
  void (*add_outer)(FeatureRow x, const Lanes& change, std::size_t used, Lanes* weights);

  // add_outer on `last`, then dot on `x`, in one sweep over the weights if the rows are dense.
  void (*add_then_dot)(FeatureRow last, const Lanes& change, FeatureRow x, Lanes* weights, const Lanes& start,
                       std::size_t used, Lanes& sum);

  // The same sum for many dense rows, which share the loads of the weights.
  void (*dot_rows)(const float* const* rows, std::size_t count, std::size_t length, const Lanes* weights,
                   Lanes* sums);

  // add_outer for many dense rows, which share the stores of the weights. Row i has changes[i * stride].
  void (*add_outer_rows)(const float* const* rows, std::size_t count, std::size_t length,
                         const Lanes* changes, std::size_t stride, Lanes* weights);

  // x → exp(min(x, 0)).
  void (*decay)(Lanes* values, std::size_t count);

  // Maximises u q + gain(q) − curvature/2 (q − old q)² in each free lane. Moves the intercepts, and sets
  // the `change` for add_outer. `linked` is 1 or 0.
  LaneStep (*step)(const LaneGain& gain, const LaneScales& scales, const LaneRoles& roles,
                   const Lanes& linked, const Lanes& unary, Lanes& q, Lanes& intercept, Lanes& change);

  // Returns the slack.
  float (*measure)(const LaneGain& gain, const LaneRoles& roles, const Lanes& unary, const Lanes& q,
                   LaneSums& sums);

  // Transposes the q of `count` examples: each label gets blocks_for(count) Lanes, with NaN where it is
  // absent.
  void (*by_label)(const LaneRoles* roles, const Lanes* q, std::size_t count, Lanes* labels);

  // Σ |a − b|, leaving out NaN.
  float (*distance)(const Lanes* a, const Lanes* b, std::size_t count);
};

// Those that this processor can run, widest first.
std::span<const Kernels* const> usable_kernels();

inline const Kernels& kernels() {
  return *usable_kernels().front();
}

float squared_length(FeatureRow x);

// sums[i] = Σ_k features(rows[i], k) weights[k], for dense or sparse features.
void dot_rows(const FeatureMatrix& features, std::span<const std::size_t> rows, const Lanes* weights,
              Lanes* sums);

// weights[k] += Σ_i features(rows[i], k) changes[i * stride], for k from columns[0] to below columns[1].
// Sparse features must be asked for all their columns.
void add_outer_rows(const FeatureMatrix& features, std::span<const std::size_t> rows,
                    std::array<std::size_t, 2> columns, const Lanes* changes, std::size_t stride,
                    Lanes* weights);

}  // namespace arcut
