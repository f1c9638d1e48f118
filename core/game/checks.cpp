#include "game/checks.hpp"

#include <algorithm>
#include <string>

#include "arcut/error.hpp"
#include "arcut/limits.hpp"

namespace arcut {
namespace {

bool is_valid(const Edge& edge, std::size_t nodes) {
  return static_cast<std::size_t>(edge.a) < nodes && static_cast<std::size_t>(edge.b) < nodes &&
         edge.a != edge.b && edge.weight >= 0 && edge.weight <= kLargestTerm;
}

}  // namespace

void refuse_edge(std::int64_t a, std::int64_t b, double weight, std::size_t id, std::size_t nodes) {
  const auto refuse = [&](const std::string& cause) { throw Error("edge " + std::to_string(id) + cause); };
  for (const std::int64_t end : {a, b}) {
    if (static_cast<std::uint64_t>(end) < nodes) continue;
    refuse(" names node " + std::to_string(end) + ", but there are " + std::to_string(nodes) +
           " nodes, numbered from 0");
  }
  if (a == b) refuse(" joins node " + std::to_string(a) + " to itself");
  if (weight < 0) refuse(" has a negative weight; a minimum cut needs weights of 0 or more");
  refuse(" needs a weight from 0 to 1e100");
}

void require_one_each(std::size_t nodes, std::size_t count, const char* what) {
  if (count == nodes) return;
  throw Error("the game has " + std::to_string(nodes) + " nodes but " + std::to_string(count) + " " + what);
}

void validate_size(std::size_t nodes, std::size_t edges) {
  if (nodes > kMaxNodes) throw Error("too many nodes: the limit is " + std::to_string(kMaxNodes));
  if (edges > kMaxEdges) throw Error("too many edges: the limit is " + std::to_string(kMaxEdges));
}

void validate_edges(std::span<const Edge> edges, std::size_t nodes) {
  validate_size(nodes, edges.size());
  const auto bad =
      std::find_if(edges.begin(), edges.end(), [nodes](const Edge& edge) { return !is_valid(edge, nodes); });
  if (bad != edges.end()) refuse_edge(bad->a, bad->b, bad->weight, bad - edges.begin(), nodes);
}

void validate_known(std::span<const Label> known, std::size_t nodes) {
  if (!known.empty()) require_one_each(nodes, known.size(), "entries for known labels");
  for (std::size_t node = 0; node < known.size(); ++node) {
    if (known[node] == kUnknown || known[node] == 0 || known[node] == 1) continue;
    throw Error("the known label of node " + std::to_string(node) + " must be 0 or 1");
  }
}

void validate_class_count(std::size_t classes) {
  if (classes >= 2 && classes <= kMaxClasses) return;
  throw Error("a game needs from 2 to " + std::to_string(kMaxClasses) + " classes, not " +
              std::to_string(classes));
}

void validate_classes(std::span<const int> labels, std::size_t classes, int lowest, const char* what) {
  for (std::size_t node = 0; node < labels.size(); ++node) {
    if (labels[node] >= lowest && labels[node] < static_cast<int>(classes)) continue;
    throw Error(std::string("the ") + what + " of node " + std::to_string(node) +
                " must be a class from 0 to " + std::to_string(classes - 1));
  }
}

void refuse_unary(std::size_t node) {
  throw Error("node " + std::to_string(node) + " needs a unary term from -1e100 to 1e100");
}

}  // namespace arcut
