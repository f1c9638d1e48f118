// One LIBLINEAR model a label. Near the margin, ARC's loss on a lone label is half the hinge loss, so
// C = 1 / (2 λ rows) is the same regularisation.
#include <linear.h>

#include <memory>

#include "learning/data.hpp"

namespace arcut::bench {
namespace {

constexpr double kDefaultTolerance = 0.1;  // of LIBLINEAR's command

// With a last feature of 1, for the intercept.
struct Rows {
  explicit Rows(const FeatureMatrix& features) : width(static_cast<int>(features.columns) + 1) {
    nodes.reserve(features.values.size() + 2 * features.rows);
    for (std::size_t row = 0; row < features.rows; ++row) {
      starts.push_back(nodes.data() + nodes.size());
      const FeatureRow x = features.row(row);
      for (std::size_t k = 0; k < x.size; ++k)
        nodes.push_back({static_cast<int>(x.column(k)) + 1, x.values[k]});
      nodes.push_back({width, 1});
      nodes.push_back({-1, 0});
    }
  }

  int width;
  std::vector<feature_node> nodes;
  std::vector<feature_node*> starts;
};

class PerLabel {
 public:
  PerLabel(Split split, const Arguments& arguments)
      : train_(split.train.features),
        test_(split.test.features),
        train_labels_(std::move(split.train.labels)),
        test_labels_(std::move(split.test.labels)),
        sampled_(sampled_labels(train_labels_.columns, arguments)),
        settings_{.solver_type = L2R_L1LOSS_SVC_DUAL,
                  .eps = kDefaultTolerance,
                  .C = 1 / (2 * arguments.number("lambda") * static_cast<double>(train_labels_.rows))} {}

  double share_of_labels() const {
    return static_cast<double>(sampled_.size()) / static_cast<double>(train_labels_.columns);
  }

  void fit() {
    models_.clear();
    std::vector<double> signs(train_labels_.rows);
    const problem rows{static_cast<int>(signs.size()), train_.width, signs.data(), train_.starts.data(), 1};
    for (const std::size_t label : sampled_) {
      for (std::size_t row = 0; row < signs.size(); ++row) signs[row] = 2 * train_labels_(row, label) - 1;
      models_.emplace_back(::train(&rows, &settings_), [](model* old) { free_and_destroy_model(&old); });
    }
  }

  double loss(const Arguments& arguments) const {
    LabelMatrix predicted(test_labels_.rows, test_labels_.columns);
    for (std::size_t row = 0; row < predicted.rows; ++row) {
      for (std::size_t k = 0; k < sampled_.size(); ++k) {
        predicted(row, sampled_[k]) = static_cast<Label>(::predict(models_[k].get(), test_.starts[row]) > 0);
      }
    }
    return test_loss(predicted, test_labels_, arguments);
  }

 private:
  Rows train_;
  Rows test_;
  LabelMatrix train_labels_;
  LabelMatrix test_labels_;
  std::vector<std::size_t> sampled_;
  parameter settings_;
  std::vector<std::shared_ptr<model>> models_;
};

Job liblinear_job(const Arguments& arguments) {
  set_print_string_function([](const char*) {});
  const auto peer = std::make_shared<PerLabel>(standardised(load_split(arguments)), arguments);
  const auto answers = [=] { return Answers{{"test loss", peer->loss(arguments)}}; };
  return {.run = [=] { peer->fit(); }, .answers = answers, .share_of_work = peer->share_of_labels()};
}

const bool kOffered = offer({{"train liblinear", liblinear_job}});

}  // namespace
}  // namespace arcut::bench
