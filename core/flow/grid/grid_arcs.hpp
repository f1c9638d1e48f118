// The layout of a grid, for Ibfs. It stores no links: a neighbour lies at a fixed offset, and an arc that
// would leave the grid is never open. It is a view, so that several solvers can work on parts of one grid.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include "arcut/flow/detail/nodes.hpp"

namespace arcut::detail {

// Arc 2d leads forwards in direction d, and arc 2d + 1 backwards.
struct GridNode {
  // Not a character type, whose stores the compiler must assume to change anything.
  enum class Byte : std::uint8_t {};
  static constexpr Byte kNoParent{0xff};

  DistanceLabel label;
  std::uint16_t open;  // two bits for each arc: whether it is open, and whether its reverse is
  Byte parent;
  Byte relabelled_in_round;
};

inline constexpr GridNode kLoneNode{kFree, 0, GridNode::kNoParent, {}};

// The `open` of a node has room for this many. A grid with more keeps those bits in an array of their own.
inline constexpr unsigned kMostNarrowDirections = 4;

// An edge belongs to the cell that it leads forwards from, and has the same capacity both ways.
template <class Capacity>
struct GridDirection {
  const Capacity* capacities = nullptr;
  Capacity* flows = nullptr;
  int mask = 0;  // on a cell's index: 0 where one capacity serves all

  Capacity capacity(int cell) const { return capacities[cell & mask]; }
};

template <class Capacity, unsigned kDirections>
struct GridArcs {
  using Amount = AmountOf<Capacity>;
  static constexpr unsigned kArcs = 2 * kDirections;
  static constexpr bool kIsWide = kDirections > kMostNarrowDirections;
  using Bits = std::conditional_t<kIsWide, std::uint64_t, unsigned>;

  struct Arc {
    int tail;
    int head;
    unsigned index;
  };

  struct OutArc {
    int head() const { return to; }
    unsigned bit(Side side) const { return (open >> side >> (2 * index)) & 1U; }

    int to;
    unsigned index;
    Bits open;
  };

  struct OutArcs {
    static constexpr unsigned size() { return kArcs; }
    OutArc operator[](unsigned index) const { return {tail + offsets[index], index, open}; }

    int tail;
    Bits open;
    std::array<int, kArcs> offsets;
  };

  int size() const { return cells; }
  Excess<Amount>& excess(int node) const { return excesses[node]; }
  auto& open(int node) const {
    if constexpr (kIsWide) {
      return wide_open[node];
    } else {
      return nodes[node].open;
    }
  }

  OutArcs out_arcs(int node) const { return {node, open(node), offsets}; }
  OutArc out_arc(int node, unsigned index) const { return {node + offsets[index], index, open(node)}; }
  static Arc arc_for(Side side, int tail, OutArc out) {
    return side == kSource ? Arc{tail, out.to, out.index} : Arc{out.to, tail, out.index ^ 1U};
  }
  void prefetch(int /*node*/) const {}

  DistanceLabel& label(int node) const { return nodes[node].label; }
  bool has_parent(int node) const { return nodes[node].parent != GridNode::kNoParent; }
  int parent(int node) const { return node + offsets[static_cast<unsigned>(nodes[node].parent)]; }
  OutArc to_parent(int node) const { return out_arc(node, static_cast<unsigned>(nodes[node].parent)); }
  Arc parent_arc(Side side, int node) const { return arc_for(side ^ 1U, node, to_parent(node)); }
  bool is_child(int /*tail*/, OutArc out) const { return nodes[out.to].parent == byte(out.index ^ 1U); }
  void clear_parent(int node) const { nodes[node].parent = GridNode::kNoParent; }
  void make_parent(Side /*side*/, int tail, OutArc out) const { nodes[tail].parent = byte(out.index); }
  void make_child(Side /*side*/, int /*tail*/, OutArc out) const {
    nodes[out.to].parent = byte(out.index ^ 1U);
  }

  // The round is cut to a byte: a false alarm only defers a node.
  bool mark_relabelled(int node, unsigned round) const {
    return std::exchange(nodes[node].relabelled_in_round, byte(round)) == byte(round);
  }

  Amount residual(Arc arc) const {
    const GridDirection<Capacity>& direction = directions[arc.index / 2];
    const int cell = std::min(arc.tail, arc.head);
    return direction.capacity(cell) - sign_of(arc) * direction.flows[cell];
  }

  // Returns whether the arc is now saturated.
  bool push(Arc arc, Amount amount) const {
    const GridDirection<Capacity>& direction = directions[arc.index / 2];
    const int cell = std::min(arc.tail, arc.head);
    const Amount capacity = direction.capacity(cell);
    const Amount flow = without_residue(sign_of(arc) * direction.flows[cell] + amount, amount);
    const Bits own = Bits{1} << (2 * arc.index);
    const Bits reverse = Bits{1} << (2 * (arc.index ^ 1U));
    if (std::is_integral_v<Capacity> || !is_residue(capacity + flow, capacity)) {
      open(arc.tail) |= own << kSink;
      open(arc.head) |= reverse;
    }
    if (!is_residue(capacity - flow, capacity)) {
      direction.flows[cell] = static_cast<Capacity>(sign_of(arc) * flow);
      return false;
    }
    direction.flows[cell] = static_cast<Capacity>(sign_of(arc) * capacity);
    open(arc.tail) &= ~own;
    open(arc.head) &= ~(reverse << kSink);
    return true;
  }

  static Amount sign_of(Arc arc) { return 1 - 2 * static_cast<int>(arc.index & 1U); }
  static GridNode::Byte byte(unsigned bits) { return static_cast<GridNode::Byte>(bits & 0xffU); }

  int cells = 0;
  GridNode* nodes = nullptr;  // with free nodes before and after, as far as any offset reaches
  Excess<Amount>* excesses = nullptr;
  std::uint64_t* wide_open = nullptr;
  std::array<int, kArcs> offsets{};
  std::array<GridDirection<Capacity>, kDirections> directions{};
};

}  // namespace arcut::detail
