#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>

namespace arcut {

// The cells of a line, a picture or a volume, the last axis varying fastest, and which of them are
// neighbours.
class Lattice {
 public:
  // Takes the shape as valid. Its directions are the axes in order, then the diagonals if asked for.
  Lattice(std::span<const std::size_t> shape, bool diagonals) {
    std::copy(shape.begin(), shape.end(), sizes_.end() - shape.size());
    for (std::size_t axis = kAxes - shape.size(); axis < kAxes; ++axis) steps_[directions_++][axis] = 1;
    if (!diagonals) return;
    for (const Step& step : std::span(kDiagonals).first(shape.size() == 2 ? 2 : kDiagonals.size()))
      steps_[directions_++] = step;
  }

  int cells() const { return sizes_[0] * sizes_[1] * sizes_[2]; }
  unsigned directions() const { return directions_; }

  // From a cell's index to its neighbour's.
  int offset(unsigned direction) const {
    const auto [planes, rows, columns] = steps_[direction];
    return (planes * sizes_[1] + rows) * sizes_[2] + columns;
  }

  // The largest offset: that of the first axis, or of the diagonal that goes forwards along every axis.
  int reach() const { return std::max({offset(0), offset(2), offset(kAxes + 6)}); }

  // Calls visit(direction, first, end) for each run of cells in [first, end) that have a neighbour that way.
  template <class Visit>
  void for_each_run(int first, int end, const Visit& visit) const {
    const int width = sizes_[2];
    for (int row = first / width; row * width < end; ++row) {
      for (unsigned direction = 0; direction < directions_; ++direction) {
        const auto [planes, rows, columns] = steps_[direction];
        const int next_row = row % sizes_[1] + rows;
        if (row / sizes_[1] + planes == sizes_[0] || next_row == sizes_[1] || next_row < 0) continue;
        visit(direction, std::max(first, row * width + std::max(-columns, 0)),
              std::min(end, (row + 1) * width - std::max(columns, 0)));
      }
    }
  }

 private:
  static constexpr std::size_t kAxes = 3;
  using Step = std::array<int, kAxes>;  // in planes, rows and columns

  // A picture has the first two.
  static constexpr std::array<Step, 10> kDiagonals{{{0, 1, 1},
                                                    {0, 1, -1},
                                                    {1, 0, 1},
                                                    {1, 0, -1},
                                                    {1, 1, 0},
                                                    {1, -1, 0},
                                                    {1, 1, 1},
                                                    {1, 1, -1},
                                                    {1, -1, 1},
                                                    {1, -1, -1}}};

  std::array<int, kAxes> sizes_{1, 1, 1};
  std::array<Step, kAxes + kDiagonals.size()> steps_{};
  unsigned directions_ = 0;
};

}  // namespace arcut
