#include "arcut/eigen.hpp"

#include <gmock/gmock.h>

#include <cmath>

namespace arcut {
namespace {

using testing::ElementsAre;

TEST(EigenTypes, DenseMatricesArraysAndExpressionsBecomeRows) {
  const Eigen::MatrixXd x{{1, 2, 3}, {4, 5, 6}};
  EXPECT_THAT(to_features(x).values, ElementsAre(1, 2, 3, 4, 5, 6));
  EXPECT_THAT(to_features(x.array() + 1).values, ElementsAre(2, 3, 4, 5, 6, 7));
  EXPECT_THAT(to_features(x.transpose().bottomRows(2)).values, ElementsAre(2, 5, 3, 6));
  EXPECT_EQ(to_features(x.row(1)).rows, 1U);
  EXPECT_EQ(to_features(x.col(1)).rows, 2U);
  EXPECT_EQ(to_eigen(to_matrix<double>(x)), x);
}

TEST(EigenTypes, SparseStaysSparse) {
  Eigen::SparseMatrix<double> x(3, 4);
  x.insert(2, 3) = 7;
  x.insert(0, 1) = 5;
  x.insert(2, 0) = 6;
  const FeatureMatrix features = to_features(x);
  features.validate();
  EXPECT_THAT(features.values, ElementsAre(5, 6, 7));
  EXPECT_THAT(features.indices, ElementsAre(1, 0, 3));
  EXPECT_THAT(features.row_starts, ElementsAre(0, 1, 1, 3));
}

TEST(EigenTypes, LabelsAreZeroOneOrUnknown) {
  const Eigen::MatrixXd y{{0, 1}, {NAN, 1}};
  EXPECT_THAT(to_labels(y).values, ElementsAre(0, 1, kUnknown, 1));
  EXPECT_THAT(to_labels(y.array() > 0).values, ElementsAre(0, 1, 0, 1));
  const Eigen::SparseMatrix<int> sparse = Eigen::MatrixXi{{0, 1}, {1, 0}}.sparseView();
  EXPECT_THAT(to_labels(sparse).values, ElementsAre(0, 1, 1, 0));
  EXPECT_EQ(to_eigen(LabelMatrix(200, 1, 1)).sum(), 200);
  for (const double wrong : {-1.0, 0.5, 257.0}) {
    EXPECT_THROW(to_labels(Eigen::MatrixXd::Constant(1, 1, wrong)), Error);
  }
  EXPECT_THROW(to_dataset(Eigen::MatrixXf::Zero(3, 2), y), Error);
}

}  // namespace
}  // namespace arcut
