// Cross-validates one candidate along a path of falling λ, every fit starting from the last, until its error
// turns upwards. The fits have no edges, which move the error too little to be worth their time here.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "arcut/scoring/folds.hpp"
#include "tasks/tables/examples.hpp"
#include "tasks/tables/held_out.hpp"
#include "tasks/tables/representation.hpp"

namespace arcut {

// A simpler setting, tried earlier, gives way only to an error this much lower.
inline constexpr double kClearlyBetter = 0.998;

// What all candidates are tried on.
struct TuningData {
  MultiLabelOptions options;
  bool sparse;
  std::size_t all_rows;
  Dataset sample;
  std::vector<Fold> folds;
  Validator validator;
};

struct Trial {
  MultiLabelSettings settings;
  double c = 0;  // 1 / (λ × rows), an SVM's C, which carries over from a fold to all rows
  double error = 0;
  HeldOut held_out;
};

class LambdaPath {
 public:
  // The data must outlive it.
  LambdaPath(const TuningData& data, const MultiLabelSettings& candidate);

  void step();
  bool done() const { return done_; }
  std::size_t length() const { return errors_.size(); }

  // Once done. Call it once.
  Trial take_best();

 private:
  void start_fits();
  void finish_fits();
  HeldOut held_out() const;

  const TuningData& data_;
  Representation representation_;
  std::optional<Examples> examples_;
  std::vector<std::unique_ptr<LabelLearner>> learners_;
  double c_;
  std::vector<double> errors_;
  std::size_t lowest_ = 0;
  Trial best_;
  bool done_ = false;
};

}  // namespace arcut
