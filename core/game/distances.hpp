// The distances between classes, by which an edge's weight is multiplied.
#pragma once

#include <algorithm>
#include <span>

#include "arcut/game/potts.hpp"

namespace arcut {

template <class Value>
struct Distances {
  // Without a table, any two different classes are 1 apart, as in the Potts model.
  Value operator()(int a, int b) const { return table.empty() ? a != b : table[a * classes + b]; }
  double largest() const { return table.empty() ? 1 : *std::max_element(table.begin(), table.end()); }

  std::span<const Value> table;  // empty, or a row for each class
  int classes = 0;
};

inline Distances<double> distances_of(const PottsGame& game) {
  return {game.pairwise.values, static_cast<int>(game.classes())};
}

// Throws Error if there is a table. The bounds on a game, and so the loss, hold only for the Potts model.
void require_potts(std::size_t distances);

[[noreturn]] void refuse_table_size(std::size_t classes);

// Throws Error unless the table is empty or a metric, naming the classes at fault.
template <class Value>
void validate_metric(const Distances<Value>& distances);

}  // namespace arcut
