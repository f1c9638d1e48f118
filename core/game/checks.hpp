// Checks that games of two and of many classes share. Those that return nothing throw Error.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>

#include "arcut/game/game.hpp"

namespace arcut {

// Far enough from overflow that no sum over a graph can reach it.
inline constexpr double kLargestTerm = 1e100;

void require_one_each(std::size_t nodes, std::size_t count, const char* what);
void validate_size(std::size_t nodes, std::size_t edges);
void validate_edges(std::span<const Edge> edges, std::size_t nodes);
void refuse_edge(std::int64_t a, std::int64_t b, double weight, std::size_t id, std::size_t nodes);
void validate_known(std::span<const Label> known, std::size_t nodes);

void validate_class_count(std::size_t classes);

// Each label is a class below `classes`, or else kUnknown if that is the `lowest` allowed.
void validate_classes(std::span<const int> labels, std::size_t classes, int lowest, const char* what);

// Whether two bounds are within a tolerance of each other, rounding apart.
inline bool bounds_meet(double lower, double upper, double tolerance) {
  return upper - lower <= tolerance + 1e-13 * std::abs(upper);
}

[[noreturn]] void refuse_unary(std::size_t node);

inline bool is_term(double term) {
  return std::abs(term) <= kLargestTerm;
}

inline void validate_unary(double term, std::size_t node) {
  if (!is_term(term)) refuse_unary(node);
}

}  // namespace arcut
