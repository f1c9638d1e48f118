#include "base/simd/kernels.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <utility>

namespace arcut {
namespace {

// Narrow processors have too few registers for several sums of 16 lanes, so they take 8 at a time.
constexpr std::size_t kPacket = Eigen::internal::packet_traits<float>::size;
constexpr std::size_t kSlice = kPacket >= 8 ? 16 : 8;
constexpr std::size_t kTileRows = kPacket >= 16 ? 8 : 4;

using Slice = Eigen::Array<float, kSlice, 1>;

Eigen::Map<const Slice, Eigen::Aligned32> slice(const Lanes& lanes, std::size_t from) {
  return Eigen::Map<const Slice, Eigen::Aligned32>(lanes.data() + from);
}

Eigen::Map<Slice, Eigen::Aligned32> slice(Lanes& lanes, std::size_t from) {
  return Eigen::Map<Slice, Eigen::Aligned32>(lanes.data() + from);
}

template <class Visit>
void with_columns(const FeatureRow& x, const Visit& visit) {
  if (x.indices == nullptr) return visit([](std::size_t k) { return k; });
  visit([indices = x.indices](std::size_t k) { return indices[k]; });
}

template <class Term>
Slice sum_terms(std::size_t count, const Term& term) {
  Slice a = Slice::Zero();  // four sums hide the latency of an addition
  Slice b = a;
  Slice c = a;
  Slice d = a;
  std::size_t k = 0;
  for (; k + 4 <= count; k += 4) {
    a += term(k);
    b += term(k + 1);
    c += term(k + 2);
    d += term(k + 3);
  }
  for (; k < count; ++k) a += term(k);
  return (a + b) + (c + d);
}

[[gnu::flatten]] void dot(FeatureRow x, const Lanes* weights, const Lanes& start, std::size_t used,
                          Lanes& sum) {
  with_columns(x, [&](const auto& column) {
    for (std::size_t from = 0; from < used; from += kSlice) {
      const auto term = [&](std::size_t k) { return slice(weights[column(k)], from) * x.values[k]; };
      slice(sum, from) = sum_terms(x.size, term) + slice(start, from);
    }
  });
}

[[gnu::flatten]] void add_outer(FeatureRow x, const Lanes& change, std::size_t used, Lanes* weights) {
  with_columns(x, [&](const auto& column) {
    for (std::size_t from = 0; from < used; from += kSlice) {
      const Slice factor = slice(change, from);
      if (kSlice < kLanes && factor.abs().maxCoeff() == 0) continue;
#pragma GCC unroll 4
      for (std::size_t k = 0; k < x.size; ++k) slice(weights[column(k)], from) += factor * float{x.values[k]};
    }
  });
}

[[gnu::flatten]] void add_then_dot(FeatureRow last, const Lanes& change, FeatureRow x, Lanes* weights,
                                   const Lanes& start, std::size_t used, Lanes& sum) {
  if (last.indices != nullptr || x.indices != nullptr) {
    add_outer(last, change, used, weights);
    dot(x, weights, start, used, sum);
    return;
  }
  for (std::size_t from = 0; from < used; from += kSlice) {
    const Slice factor = slice(change, from);
    const auto term = [&, before = last.values, now = x.values](std::size_t k) -> Slice {
      const Slice weight = slice(weights[k], from) + factor * before[k];
      slice(weights[k], from) = weight;
      return weight * now[k];
    };
    slice(sum, from) = sum_terms(x.size, term) + slice(start, from);
  }
}

template <std::size_t... kRow>
void dot_tile(const float* const* rows, std::size_t length, const Lanes* weights, Lanes* sums,
              std::index_sequence<kRow...> /*rows*/) {
  for (std::size_t from = 0; from < kLanes; from += kSlice) {
    std::array<Slice, sizeof...(kRow)> tile;
    (tile[kRow].setZero(), ...);
    for (std::size_t k = 0; k < length; ++k) {
      const Slice weight = slice(weights[k], from);
      ((tile[kRow] += weight * rows[kRow][k]), ...);
    }
    ((slice(sums[kRow], from) = tile[kRow]), ...);
  }
}

[[gnu::flatten]] void dot_rows(const float* const* rows, std::size_t count, std::size_t length,
                               const Lanes* weights, Lanes* sums) {
  std::size_t row = 0;
  for (; row + kTileRows <= count; row += kTileRows) {
    dot_tile(rows + row, length, weights, sums + row, std::make_index_sequence<kTileRows>());
  }
  for (; row < count; ++row) dot_tile(rows + row, length, weights, sums + row, std::index_sequence<0>());
}

// The rows are added one after another, so the size of the tile does not change the rounding.
template <std::size_t... kRow>
void add_outer_tile(const float* const* rows, std::size_t length, const Lanes* changes, std::size_t stride,
                    Lanes* weights, std::index_sequence<kRow...> /*rows*/) {
  const std::array starts{rows[kRow]...};
  for (std::size_t from = 0; from < kLanes; from += kSlice) {
    const std::array<Slice, sizeof...(kRow)> tile{slice(changes[kRow * stride], from)...};
    for (std::size_t k = 0; k < length; ++k) {
      Slice weight = slice(weights[k], from);
      ((weight += tile[kRow] * starts[kRow][k]), ...);
      slice(weights[k], from) = weight;
    }
  }
}

[[gnu::flatten]] void add_outer_rows(const float* const* rows, std::size_t count, std::size_t length,
                                     const Lanes* changes, std::size_t stride, Lanes* weights) {
  std::size_t row = 0;
  for (; row + kTileRows <= count; row += kTileRows) {
    add_outer_tile(rows + row, length, changes + row * stride, stride, weights,
                   std::make_index_sequence<kTileRows>());
  }
  for (; row < count; ++row)
    add_outer_tile(rows + row, length, changes + row * stride, stride, weights, std::index_sequence<0>());
}

// By value, unlike std::min and std::max, so that the loops below have no branch to keep them scalar.
float smaller(float a, float b) {
  return b < a ? b : a;
}

float larger(float a, float b) {
  return a < b ? b : a;
}

// exp(x) = 2^n exp(rest), with Taylor's series on |rest| ≤ ln 2 / 2. A library's exp differs between builds.
void decay(Lanes* values, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) {
    float* const lanes = values[i].data();
#pragma omp simd
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
      const float x = larger(smaller(lanes[lane], 0), -30);  // far from the slow subnormal numbers
      const auto n = static_cast<std::int32_t>(x * 1.44269504F - 0.5F);
      const float rest = x - static_cast<float>(n) * 0.693147181F;
      const float tail = 1 / 6.F + rest * (1 / 24.F + rest * (1 / 120.F + rest * (1 / 720.F)));
      const auto power = __builtin_bit_cast(float, (n + 127) << 23);
      lanes[lane] = (1 + rest * (1 + rest * (0.5F + rest * tail))) * power;
    }
  }
}

constexpr float kFar = 1e30F;

float least(const Lanes& lanes) {
  return Eigen::Map<const Eigen::Array<float, kLanes, 1>, Eigen::Aligned64>(lanes.data()).minCoeff();
}

// The slopes of v q + tent(q) on both sides of q, turned so that both are positive at a strict maximum.
float slack_at(const LaneGain& gain, float v, float q) {
  const float up = v + (q < gain.peak ? gain.rise : -gain.fall);
  const float down = v + (q <= gain.peak ? gain.rise : -gain.fall);
  return smaller(q < 1 ? -up : kFar, q > 0 ? down : kFar);
}

[[gnu::flatten]] LaneStep step(const LaneGain& shape, const LaneScales& rates, const LaneRoles& roles,
                               const Lanes& linked, const Lanes& unary, Lanes& q, Lanes& intercept,
                               Lanes& change) {
  const LaneGain gain = shape;
  const LaneScales scales = rates;
  const std::int32_t free_lanes = roles.present & ~roles.known;
  const std::int32_t true_lanes = roles.truth;
  Lanes slack;
  std::int32_t moved = 0;
#pragma omp simd reduction(| : moved)
  for (std::size_t lane = 0; lane < kLanes; ++lane) {
    const bool free = (free_lanes & kLaneBits[lane]) != 0;
    const float old = q[lane];
    const float v = unary[lane] + ((true_lanes & kLaneBits[lane]) != 0 ? gain.slope1 : gain.slope0);
    const float inverse_curvature = 1 / (scales.curvature + linked[lane] * scales.edge_curvature);
    const float low = smaller(larger(old + (v + gain.rise) * inverse_curvature, 0), gain.peak);
    const float high = smaller(old + (v - gain.fall) * inverse_curvature, 1);
    const float best = larger(low, high);
    const float next = free ? best : old;
    q[lane] = next;
    change[lane] = (old - next) * scales.weight_rate;
    intercept[lane] += (old - next) * scales.intercept_rate;
    moved |= static_cast<std::int32_t>(next != old);
    const float room = slack_at(gain, v, old);
    slack[lane] = free ? room : kFar;
  }
  return {moved != 0, least(slack)};
}

[[gnu::flatten]] float measure(const LaneGain& shape, const LaneRoles& roles, const Lanes& unary,
                               const Lanes& q, LaneSums& sums) {
  const LaneGain gain = shape;
  const std::int32_t free_lanes = roles.present & ~roles.known;
  const std::int32_t true_lanes = roles.truth;
  Lanes slack;
#pragma omp simd
  for (std::size_t lane = 0; lane < kLanes; ++lane) {
    const bool free = (free_lanes & kLaneBits[lane]) != 0;
    const float y = (true_lanes & kLaneBits[lane]) != 0 ? 1 : 0;
    const float slope = y > 0 ? gain.slope1 : gain.slope0;
    const float v = unary[lane] + slope;
    const float loss = larger(larger(gain.peak * (v + gain.rise), v), 0) - v * y;
    sums.loss[lane] += free ? loss : 0;
    sums.gain[lane] += slope * (q[lane] - y) + smaller(gain.rise * q[lane], gain.fall * (1 - q[lane]));
    sums.residual[lane] += q[lane] - y;
    const float room = slack_at(gain, v, q[lane]);
    slack[lane] = free ? room : kFar;
  }
  return least(slack);
}

[[gnu::flatten]] void by_label(const LaneRoles* roles, const Lanes* q, std::size_t count, Lanes* labels) {
  const std::size_t length = blocks_for(count);
  for (std::size_t first = 0; first < count; first += kLanes) {
    std::array<Lanes, kLanes> square;
    for (std::size_t i = 0; i < kLanes; ++i) {
      const std::size_t example = std::min(first + i, count - 1);
      const std::int32_t present = first + i < count ? roles[example].present : 0;
      const Lanes values = q[example];
#pragma omp simd
      for (std::size_t lane = 0; lane < kLanes; ++lane)
        square[i][lane] = (present & kLaneBits[lane]) != 0 ? values[lane] : NAN;
    }
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
      for (std::size_t i = 0; i < kLanes; ++i) labels[lane * length + first / kLanes][i] = square[i][lane];
    }
  }
}

[[gnu::flatten]] float distance(const Lanes* a, const Lanes* b, std::size_t count) {
  Lanes sums{};
  for (std::size_t i = 0; i < count; ++i) {
#pragma omp simd
    for (std::size_t lane = 0; lane < kLanes; ++lane)
      sums[lane] += larger(0, std::abs(a[i][lane] - b[i][lane]));
  }
  std::array<float, 4> quarters{};
  for (std::size_t k = 0; k < 4; ++k) quarters[k] = (sums[k] + sums[k + 4]) + (sums[k + 8] + sums[k + 12]);
  return (quarters[0] + quarters[1]) + (quarters[2] + quarters[3]);
}

}  // namespace

extern const Kernels ARCUT_KERNELS;
const Kernels ARCUT_KERNELS{
    ARCUT_KERNELS_NAME, dot,     add_outer, add_then_dot, dot_rows, add_outer_rows, decay, step, measure,
    by_label,           distance};

}  // namespace arcut
