// What a table says does not depend on how it is laid out, so neither may the model's error or log loss.
#include <gtest/gtest.h>

#include <cmath>

#include "arcut/error.hpp"
#include "arcut/tasks/cross_validation.hpp"
#include "labelled_rows.hpp"

namespace arcut::testing {
namespace {

constexpr std::size_t kClasses = 4;
constexpr std::size_t kColumns = 5;

// The classes come in turn, as the quarters of a year do, and each raises its own column.
Dataset classes_in_turn(std::size_t rows, std::uint64_t seed) {
  Random random(seed);
  Dataset data{Schema::numbered(kColumns, 0), FeatureMatrix::dense(rows, kColumns), {rows, kClasses}};
  data.schema.targets = {{"quarter", TargetKind::kClasses, {"a", "b", "c", "d"}}};
  for (float& value : data.features.values) value = static_cast<float>(random.normal());
  for (std::size_t row = 0; row < rows; ++row) {
    data.labels(row, row % kClasses) = 1;
    data.features.values[row * kColumns + row % kClasses] += 2;
  }
  return data;
}

struct Losses {
  double error = 0;
  double log_loss = 0;
};

Losses losses_of(const MultiLabelModel& model, const Dataset& test) {
  Losses losses{evaluate(model, test).hamming};
  const Matrix<double> chances = predict_probabilities(model, test.features);
  for (std::size_t cell = 0; cell < chances.values.size(); ++cell) {
    if (test.labels.values[cell] == 1) losses.log_loss -= std::log(chances.values[cell]);
  }
  losses.log_loss /= static_cast<double>(chances.rows);
  return losses;
}

using Change = Dataset (*)(Dataset);

Dataset shuffled_rows(Dataset data) {
  data = data.select(Random(5).permutation(data.labels.rows));
  return data;
}

Dataset rows_sorted_by_class(Dataset data) {
  std::vector<std::size_t> rows = indices_below(data.labels.rows);
  std::stable_sort(rows.begin(), rows.end(), [](auto a, auto b) { return a % kClasses < b % kClasses; });
  data = data.select(rows);
  return data;
}

Dataset reversed_columns(Dataset data) {
  for (auto row = data.features.values.begin(); row != data.features.values.end(); row += kColumns)
    std::reverse(row, row + kColumns);
  return data;
}

// New names sort in another order, and the labels follow them.
Dataset renamed_classes(Dataset data) {
  for (std::size_t row = 0; row < data.labels.rows; ++row)
    std::reverse(data.labels.row(row).begin(), data.labels.row(row).end());
  return data;
}

Dataset shifted_and_scaled_columns(Dataset data) {
  std::vector<double> values(data.features.values.begin(), data.features.values.end());
  for (std::size_t first = 0; first < values.size(); first += kColumns) {
    values[first] += 1.7e9;
    values[first + 1] *= 1e6;
    values[first + 2] *= -1e-6;
  }
  data.features = to_features(values, data.labels.rows, kColumns);
  return data;
}

Dataset sparse_rows(Dataset data) {
  data.features = with_layout(std::move(data.features), /*sparse=*/true);
  return data;
}

TEST(Invariance, TheLayoutOfATableHardlyMovesItsLosses) {
  const MultiLabelOptions options{.max_rank = 32};
  const std::array<Change, 6> changes{shuffled_rows,   rows_sorted_by_class,       reversed_columns,
                                      renamed_classes, shifted_and_scaled_columns, sparse_rows};
  for (const std::uint64_t seed : {1, 2}) {
    const Dataset data = classes_in_turn(400, seed);
    const Dataset test = classes_in_turn(1000, seed + 100);
    const Losses plain = losses_of(train(data, options), test);
    EXPECT_LT(plain.log_loss, 0.55);  // the true model has 0.47, and a guess 1.39
    for (std::size_t k = 0; k < changes.size(); ++k) {
      const Losses changed = losses_of(train(changes[k](data), options), changes[k](test));
      EXPECT_NEAR(changed.error, plain.error, 0.02) << "change " << k;
      EXPECT_NEAR(changed.log_loss, plain.log_loss, 0.03) << "change " << k;
    }
  }
}

TEST(Invariance, OnNoiseTheConstantIsAsWrongAsChance) {
  Dataset noise = classes_in_turn(80, 1);
  noise.labels = shuffled_rows(noise).labels;
  CrossValidation validation(noise, linear(0.1));
  while (!validation.done()) validation.step();
  EXPECT_DOUBLE_EQ(validation.pooled().constant_error.value(), 0.75);
}

// Each patient has five nearly equal rows, and a label that the features only hint at.
Dataset patients(std::size_t count, std::uint64_t seed) {
  Random random(seed);
  Dataset data{Schema::numbered(kColumns, 1), {5 * count, kColumns}, {0, 1}};
  for (std::uint32_t patient = 0; patient < count; ++patient) {
    std::array<double, kColumns> own{};
    for (double& value : own) value = random.normal();
    const auto label = static_cast<Label>(own[0] + 0.7 * random.normal() > 0);
    for (int visit = 0; visit < 5; ++visit) {
      for (const double value : own)
        data.features.values.push_back(static_cast<float>(value + 0.02 * random.normal()));
      data.labels.append(LabelMatrix(1, 1, label));
      data.groups.push_back(patient);
    }
  }
  return data;
}

TEST(Groups, KeepTuningAndEstimatesFromMemorisingPatients) {
  Dataset data = patients(60, 1);
  const Dataset strangers = patients(300, 2);
  const double brier = evaluate(train(data), strangers).brier.value();
  EXPECT_LT(brier, 0.18);  // the true model has 0.133

  for (const Fold& fold : make_folds(data, 5, 1)) {
    for (const std::size_t row : fold.test)
      EXPECT_TRUE(std::binary_search(fold.test.begin(), fold.test.end(), row - row % 5));
    EXPECT_EQ(fold.test.size(), 60);
  }

  data.groups.clear();
  EXPECT_GT(evaluate(train(data), strangers).brier.value(), 1.2 * brier);
  data.groups.assign(data.labels.rows, 7);
  EXPECT_THROW(train(data), Error);
  data.groups.pop_back();
  EXPECT_THROW(train(data), Error);
}

}  // namespace
}  // namespace arcut::testing
