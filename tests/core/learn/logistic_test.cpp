#include "learn/logistic.hpp"

#include <gtest/gtest.h>

#include "arcut/scoring/calibration.hpp"
#include "labelled_rows.hpp"
#include "tasks/tables/representation.hpp"

namespace arcut::testing {
namespace {

// At the optimum, weights / C = Σ (y − p) x over the rows that the fit learns from, for any layout of them.
TEST(LogisticRegression, EachFitMeetsTheConditionsOfItsOptimum) {
  constexpr double kC = 0.02;
  Dataset tags = related_labels(300, 19, 1);
  for (std::size_t row = 0; row < 300; row += 7) tags.labels(row, 3) = kUnknown;
  Dataset sparse = related_labels(300, 2, 2);
  sparse.features = with_layout(sparse.features, /*sparse=*/true);
  const std::vector<std::vector<std::size_t>> fits{indices_below(300), indices_below(200),
                                                   indices_below(250)};

  for (const Dataset& data : {tags, sparse, graded_rows(300, 7, 1, 3)}) {
    LogisticRegression regression(data.features, data.labels, data.schema.targets, fits, backwards_for);
    regression.solve(kC).finish();
    for (std::size_t fit = 0; fit < fits.size(); ++fit) {
      const auto [weights, intercepts] = regression.weights(fit);
      const Matrix<float> logits = linear_terms(data.features, fits[fit], weights, intercepts);
      Matrix<double> pulls(weights.rows, weights.columns);
      for (const std::size_t row : fits[fit]) {
        std::vector<double> chances(logits.row(row).begin(), logits.row(row).end());
        to_probabilities(data.schema.targets, chances);
        for (std::size_t label = 0; label < chances.size(); ++label) {
          if (data.labels(row, label) == kUnknown) continue;
          for (std::size_t k = 0; k < weights.rows; ++k)
            pulls(k, label) += (data.labels(row, label) - chances[label]) * data.features.row(row).values[k];
        }
      }
      double squared_gap = 0;
      double squared_size = 0;
      for (std::size_t cell = 0; cell < pulls.values.size(); ++cell) {
        squared_gap += std::pow(kC * pulls.values[cell] - weights.values[cell], 2);
        squared_size += std::pow(weights.values[cell], 2);
      }
      EXPECT_LT(squared_gap, 0.1 * squared_size) << data.labels.columns << " labels, fit " << fit;
    }
  }
}

}  // namespace
}  // namespace arcut::testing
