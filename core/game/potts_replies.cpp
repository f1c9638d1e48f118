#include "game/potts_replies.hpp"

#include <algorithm>

namespace arcut {

Matrix<double> marginals(const std::vector<ClassLabelling>& labellings, const std::vector<double>& mix,
                         std::size_t classes) {
  Matrix<double> sum(labellings.front().size(), classes);
  for (std::size_t k = 0; k < mix.size(); ++k) {
    if (mix[k] == 0) continue;
    for (std::size_t node = 0; node < sum.rows; ++node) sum(node, labellings[k][node]) += mix[k];
  }
  for (double& p : sum.values) p = std::min(p, 1.0);
  return sum;
}

PottsReply likeliest_classes(const Matrix<double>& adversary, double expected_potential) {
  PottsReply reply{{}, expected_potential};
  for (std::size_t node = 0; node < adversary.rows; ++node) {
    const std::span<const double> q = adversary.row(node);
    const auto likeliest = std::max_element(q.begin(), q.end());
    reply.labels.push_back(static_cast<int>(likeliest - q.begin()));
    reply.payoff += 1 - *likeliest;
  }
  return reply;
}

void add_expected_errors(const PottsGame& game, const Matrix<double>& predictor, PottsGame& augmented) {
  for (std::size_t node = 0; node < game.nodes(); ++node) {
    if (!game.is_free(node)) continue;
    for (std::size_t label = 0; label < game.classes(); ++label) {
      augmented.unary(node, label) = game.unary(node, label) + 1 - predictor(node, label);
    }
  }
}

}  // namespace arcut
