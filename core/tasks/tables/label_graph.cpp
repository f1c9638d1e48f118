#include <algorithm>
#include <cmath>
#include <string_view>

#include "arcut/error.hpp"
#include "arcut/options.hpp"
#include "tasks/tables/examples.hpp"

namespace arcut {
namespace {

constexpr std::size_t kLabelsForAllPairs = 32;
constexpr std::size_t kDefaultPartners = 8;

// Where each label is 1, and the other way round.
struct Occurrences : LabelCounts {
  explicit Occurrences(const LabelMatrix& labels) : LabelCounts(labels), rows_of(labels.columns) {
    for (std::size_t row = 0; row < labels.rows; ++row) {
      // As text, for its fast search.
      const std::string_view bytes(reinterpret_cast<const char*>(labels.row(row).data()), labels.columns);
      for (std::size_t label = bytes.find(1); label != std::string_view::npos;
           label = bytes.find(1, label + 1)) {
        rows_of[label].push_back(static_cast<std::uint32_t>(row));
        listed.push_back(static_cast<int>(label));
      }
      row_starts.push_back(listed.size());
    }
  }

  std::span<const int> labels_of(std::size_t row) const {
    return std::span(listed).subspan(row_starts[row], row_starts[row + 1] - row_starts[row]);
  }

  std::vector<std::vector<std::uint32_t>> rows_of;
  std::vector<int> listed;
  std::vector<std::size_t> row_starts{0};
};

std::vector<LabelPair> closest_pairs(const Occurrences& seen, const std::vector<int>& eligible,
                                     std::size_t partners) {
  std::vector<LabelPair> pairs;
  std::vector<double> together(seen.rows_of.size());
  std::vector<std::pair<double, int>> ranked;
  for (const int label : eligible) {
    std::fill(together.begin(), together.end(), 0);
    for (const std::uint32_t row : seen.rows_of[label]) {
      for (const int other : seen.labels_of(row)) ++together[other];
    }
    ranked.clear();
    for (const int other : eligible) {
      if (other == label || (together[other] == 0 && partners + 1 < eligible.size())) continue;
      const double share = seen.share(other);
      const double lift = together[other] / static_cast<double>(seen.rows_of[label].size()) - share;
      ranked.emplace_back(-lift / std::sqrt(share * (1 - share)), other);
    }
    std::sort(ranked.begin(), ranked.end());
    ranked.resize(std::min(ranked.size(), partners));
    for (const auto& [score, other] : ranked)
      pairs.push_back({std::min(label, other), std::max(label, other)});
  }
  std::sort(pairs.begin(), pairs.end());
  pairs.erase(std::unique(pairs.begin(), pairs.end()), pairs.end());
  return pairs;
}

// Element-wise 1 / (1 + |a − b|), scaled as a whole so that μ means what it does for free weights.
Matrix<float> inverse_distances(const std::vector<LabelPair>& pairs, const Matrix<float>& vectors) {
  Matrix<float> features(pairs.size(), vectors.columns);
  double square = 0;
  for (std::size_t edge = 0; edge < pairs.size(); ++edge) {
    for (std::size_t k = 0; k < vectors.columns; ++k) {
      features(edge, k) = 1 / (1 + std::abs(vectors(pairs[edge][0], k) - vectors(pairs[edge][1], k)));
      square += features(edge, k) * features(edge, k);
    }
  }
  for (float& value : features.values) value /= static_cast<float>(std::sqrt(square));
  return features;
}

}  // namespace

LabelCounts::LabelCounts(const LabelMatrix& labels) : zeros(labels.columns), ones(labels.columns) {
  for (std::size_t row = 0; row < labels.rows; ++row) {
    const std::span<const Label> cells = labels.row(row);
    for (std::size_t label = 0; label < cells.size(); ++label) {
      zeros[label] += static_cast<int>(cells[label] == 0);
      ones[label] += static_cast<int>(cells[label] == 1);
    }
  }
}

LabelGraph label_graph(const Dataset& data, const MultiLabelOptions& options) {
  const LabelMatrix& labels = data.labels;
  if (options.edges == EdgeKind::kNone) return {};
  const Matrix<float>& vectors = options.label_vectors;
  const bool by_vectors = options.edges == EdgeKind::kVectors;
  if (by_vectors && (vectors.rows != labels.columns || vectors.columns == 0)) {
    throw Error("edges from vectors need one vector for each label");
  }
  const Occurrences seen(labels);
  std::vector<int> eligible;
  for (std::size_t label = 0; label < labels.columns; ++label) {
    const auto finite = [](float value) { return std::isfinite(value); };
    if (by_vectors && !std::all_of(vectors.row(label).begin(), vectors.row(label).end(), finite)) continue;
    // No edge may talk a label out of the only value that it was ever seen with.
    if (seen.ones[label] > 0 && seen.zeros[label] > 0) eligible.push_back(static_cast<int>(label));
  }
  for_each_target(data.schema.targets, [&](const Target& target, std::size_t first) {
    const auto is_its_own = [&](std::size_t label) {
      return label >= first && label < first + target.width();
    };
    if (target.kind == TargetKind::kClasses) std::erase_if(eligible, is_its_own);
  });
  const std::size_t by_size = labels.columns <= kLabelsForAllPairs ? labels.columns : kDefaultPartners;
  LabelGraph graph{closest_pairs(seen, eligible, options.partners > 0 ? options.partners : by_size), {}};
  if (by_vectors) graph.features = inverse_distances(graph.pairs, vectors);
  return graph;
}

AscentOptions ascent_options(const MultiLabelOptions& options) {
  return {options.loss, {options.miss_cost}, options.gap, options.max_passes, options.seed, options.parallel};
}

double mu_for(double lambda, const MultiLabelOptions& options) {
  const double largest = option_info("mu").range.high;
  // With vectors, given labels reach the others through the edges alone.
  if (options.given > 0 && options.edges == EdgeKind::kVectors) return std::min(4 * lambda, largest);
  // Beside each label's own weights, edges gain little. Held down less, they would serve as second
  // intercepts.
  return std::min(std::clamp(0.05, 100 * lambda, 1000 * lambda), largest);
}

}  // namespace arcut
