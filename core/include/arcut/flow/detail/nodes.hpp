// What the max-flow solver keeps for a node, whatever the graph's layout.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <type_traits>

namespace arcut::detail {

using Side = unsigned;
inline constexpr Side kSource = 0;
inline constexpr Side kSink = 1;

inline constexpr int kNone = -1;

// A node's tree in the top bit, its level below that, and in the lowest bit whether it is deferred. With the
// top bit flipped for the sink, one tree's nodes come first, in order of level, and all others from kFree on.
using DistanceLabel = std::uint32_t;
inline constexpr DistanceLabel kDeferred = 1;
inline constexpr DistanceLabel kOneLevel = 2;
inline constexpr DistanceLabel kFree = (1U << 31U) - 1;

// A label has 30 bits for a level, which may reach three times the nodes.
inline constexpr int kMostNodes = 1 << 28;

constexpr DistanceLabel tree_bit(Side side) {
  return side << 31U;
}

constexpr Side side_of(DistanceLabel label) {
  return label >> 31U;
}

// The nodes that one solve works on, which no open arc joins to the rest: a range, or else a list.
struct Part {
  int operator[](int index) const { return listed == nullptr ? first + index : listed[index]; }

  int size = 0;
  int first = 0;
  const int* listed = nullptr;
};

// Sums of 32-bit capacities cannot overflow in it.
template <class Capacity>
using AmountOf = std::conditional_t<std::is_integral_v<Capacity>, std::int64_t, double>;

template <class Amount>
inline constexpr Amount kUnbounded = std::numeric_limits<Amount>::has_infinity
                                         ? std::numeric_limits<Amount>::infinity()
                                         : std::numeric_limits<Amount>::max();

// The excess of a node whose side is given. In whole numbers it outweighs all the edges that a graph may
// have, and their sum still fits beside it.
template <class Amount>
inline constexpr Amount kCertain = kUnbounded<Amount> / 2;

// The number, or 0. A mask, since compilers turn any plainer form into a branch that is mispredicted.
template <class Number>
Number kept_if(bool keeps, Number number) {
  using Bits = std::conditional_t<sizeof(Number) == sizeof(std::int64_t), std::int64_t, std::int32_t>;
  return __builtin_bit_cast(Number, __builtin_bit_cast(Bits, number) & -static_cast<Bits>(keeps));
}

// Whether `left`, a difference of numbers as large as `scale`, is only their rounding.
inline bool is_residue(double left, double scale) {
  return left <= 0x1p-42 * scale && (left < 1 || scale >= 0x1p53 || left != std::floor(left));
}

inline bool is_residue(std::int64_t left, std::int64_t /*scale*/) {
  return left <= 0;
}

// One test finds what is rare, for an exact 0 is too common to branch on.
inline double without_residue(double sum, double scale) {
  const double size = std::abs(sum);
  if (size * (0x1p-42 * scale - size) > 0 && is_residue(size, scale)) return 0;
  return sum;
}

inline std::int64_t without_residue(std::int64_t sum, std::int64_t /*scale*/) {
  return sum;
}

// A node's unused terminal capacity: positive from the source, negative to the sink.
template <class Amount>
struct Excess {
  Excess() = default;
  explicit Excess(Amount amount) : value(amount) {}

  void add(Amount amount) { value += amount; }
  void add_difference(Amount amount, Amount less) { value += amount - less; }
  Amount up_to(Amount limit) const { return std::min(value, limit); }

  Amount value;
};

template <>
struct [[gnu::packed, gnu::aligned(4)]] Excess<double> {
  Excess() = default;
  explicit Excess(double amount) : value(amount), scale(scale_of(amount)) {}

  void add(double amount) {
    add_at_scale(amount, amount);
  }
  void add_difference(double amount, double less) {
    add_at_scale(amount - less, std::abs(amount) + std::abs(less));
  }

  // An excess that only rounding keeps below the limit counts as the limit, so its error travels no further.
  double up_to(double limit) const {
    return is_residue(limit - value, scale) ? limit : value;
  }

  void add_at_scale(double amount, double terms) {
    scale = std::max(kept_if(value != 0, scale), scale_of(terms));
    value = without_residue(value + amount, scale);
  }

  static float scale_of(double amount) {
    return static_cast<float>(std::min<double>(std::abs(amount), std::numeric_limits<float>::max()));
  }

  double value;
  float scale;  // the largest amount that went into it since it was last 0
};

// What flows to a terminal when an amount joins an excess of the other sign.
template <class Amount>
Amount cancelled(Amount excess, Amount amount) {
  const Amount overlap = std::min(std::max(excess, amount), -std::min(excess, amount));
  return kept_if(overlap > 0, overlap);
}

// Gathering: in one sweep over the edges before any search, each node hands its excess on, as far as the edge
// allows. Opposite excesses cancel and like ones merge, which leaves fewer roots to run dry. An excess that
// does not fit whole spares an empty neighbour on a two-way edge, or a seed would fray into many small roots.
template <class Amount>
Amount handed_on(Amount excess, Amount neighbours, Amount forward, Amount backward) {
  const Amount amount = std::min(std::max(excess, -backward), forward);
  const int moves = static_cast<int>(amount == excess) | static_cast<int>(neighbours != 0) |
                    static_cast<int>(backward == 0);
  return kept_if(moves != 0, amount);
}

}  // namespace arcut::detail
