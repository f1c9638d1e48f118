#include "game/distances.hpp"

#include <string>

#include "arcut/error.hpp"
#include "game/checks.hpp"

namespace arcut {
namespace {

[[noreturn]] void refuse_metric(const std::string& cause) {
  throw Error("pairwise is not a metric: " + cause);
}

std::string between(int a, int b) {
  return "from class " + std::to_string(a) + " to class " + std::to_string(b);
}

template <class Value>
void validate_triangles(const Distances<Value>& distance, int a, int via) {
  // A table such as 0.1 |a − b|, perhaps made in 32-bit floats, misses the inequality by its rounding.
  constexpr double kSlack = std::is_integral_v<Value> ? 1 : 1 + 1e-6;
  const double first_leg = distance(a, via);
  for (int b = 0; b < a; ++b) {
    if (distance(a, b) <= kSlack * (first_leg + distance(via, b))) continue;
    refuse_metric("the distance " + between(b, a) + " is longer than the way through class " +
                  std::to_string(via));
  }
}

}  // namespace

void require_potts(std::size_t distances) {
  if (distances != 0) throw Error("pairwise is only for best labellings: games, bounds and losses take none");
}

void refuse_table_size(std::size_t classes) {
  if (classes == 1) throw Error("pairwise needs a unary for each class");
  throw Error("pairwise must have a row and a column for each of the " + std::to_string(classes) +
              " classes");
}

template <class Value>
void validate_metric(const Distances<Value>& distance) {
  const int classes = distance.classes;
  if (distance.table.empty()) return;
  if (classes == 1 || std::ssize(distance.table) != classes * classes) refuse_table_size(classes);
  for (int a = 0; a < classes; ++a) {
    if (distance(a, a) != 0) refuse_metric("the distance " + between(a, a) + " must be 0");
    for (int b = 0; b < a; ++b) {
      if (distance(b, a) < 0 || !is_term(distance(b, a)))
        refuse_metric("the distance " + between(b, a) + " must be from 0 to 1e100");
      if (distance(a, b) != distance(b, a))
        refuse_metric("the distance " + between(b, a) + " differs from the distance back");
    }
  }
  for (int a = 0; a < classes; ++a) {
    for (int via = 0; via < classes; ++via) validate_triangles(distance, a, via);
  }
}

template void validate_metric(const Distances<std::int32_t>&);
template void validate_metric(const Distances<double>&);

}  // namespace arcut
