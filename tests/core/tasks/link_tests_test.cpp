#include <gtest/gtest.h>

#include "tasks/fill/stacking.hpp"

namespace arcut::filling {
namespace {

constexpr int kRows = 100;

// The rows differ widely in difficulty. Each is shifted by `harm`, give or take 0.1, so the standard error of
// the paired difference is 0.01.
BrierScores scores_with(double harm) {
  BrierScores scores;
  for (int row = 0; row < kRows; ++row) scores[row] = 0.2 + 0.01 * row + harm + (row % 2 == 0 ? 0.1 : -0.1);
  return scores;
}

// Even rows lie at 5 and odd rows at 7, and each row is linked to the rows that are these steps further on.
bool is_against(double harm, std::initializer_list<int> steps) {
  BrierScores without_links;
  Matrix<float> points(kRows, 1);
  std::vector<Edge> links;
  for (int row = 0; row < kRows; ++row) {
    without_links[row] = 0.2 + 0.01 * row;
    points(row, 0) = row % 2 == 0 ? 5 : 7;
    for (const int step : steps) links.push_back({row, (row + step) % kRows, 1});
  }
  return evidence_is_against_links(scores_with(harm), without_links, points, links);
}

TEST(LinkTests, LinksBetweenSimilarRowsGoOnlyIfTheyScoreClearlyWorse) {
  EXPECT_FALSE(is_against(0.019, {2}));
  EXPECT_TRUE(is_against(0.021, {2}));
}

TEST(LinkTests, OtherLinksGoIfTheyScoreWorseAtAll) {
  EXPECT_TRUE(is_against(0.001, {1}));
  EXPECT_TRUE(is_against(0.001, {1, 2}));
  EXPECT_FALSE(is_against(-0.001, {1}));
}

}  // namespace
}  // namespace arcut::filling
