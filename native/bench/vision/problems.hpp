// The energies that computer vision cuts, in the 32-bit whole numbers that its solvers are given.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "job.hpp"

namespace arcut::bench {

// As arcut::Grid lays it out. With several classes, each cell has evidence for each.
struct GridProblem {
  using Step = std::array<int, 3>;

  int depth = 1;
  int height = 0;
  int width = 0;
  int classes = 1;
  std::vector<Step> steps;  // to the neighbour in each direction
  std::vector<std::int32_t> unary;
  std::vector<std::vector<std::int32_t>> weights;  // by direction: one, or one a cell
  std::size_t edges = 0;                           // of any weight

  int cells() const { return depth * height * width; }

  std::vector<std::size_t> shape() const {
    std::vector<std::size_t> sizes{static_cast<std::size_t>(height), static_cast<std::size_t>(width)};
    if (depth > 1) sizes.insert(sizes.begin(), depth);
    return sizes;
  }

  // Calls visit(cell, neighbour, direction).
  template <class Visit>
  void for_each_pair(const Visit& visit) const {
    int cell = 0;
    for (int z = 0; z < depth; ++z) {
      for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x, ++cell) {
          for (std::size_t direction = 0; direction < steps.size(); ++direction) {
            const auto [dz, dy, dx] = steps[direction];
            if (z + dz == depth || y + dy == height || x + dx == width || x + dx < 0) continue;
            visit(cell, cell + (dz * height + dy) * width + dx, direction);
          }
        }
      }
    }
  }

  // Calls visit(cell, neighbour, weight), unless the weight is 0.
  template <class Visit>
  void for_each_edge(const Visit& visit) const {
    const bool is_uniform = weights.front().size() == 1;
    for_each_pair([&](int cell, int other, std::size_t direction) {
      const std::int32_t weight = weights[direction][is_uniform ? 0 : cell];
      if (weight > 0) visit(cell, other, weight);
    });
  }
};

// A problem of the family that `graph` names.
GridProblem grid_problem(const Arguments& arguments);

// For each pixel of the `strokes` picture 1, 0 or −1 where nothing is painted.
std::vector<std::int8_t> read_strokes(const Arguments& arguments, const std::string& name);

// Evidence that outweighs all of a cell's edges.
std::int32_t certainty(const GridProblem& problem);

}  // namespace arcut::bench
