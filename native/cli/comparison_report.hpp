// What compare and table2 share.
#pragma once

#include <map>
#include <vector>

#include "context.hpp"
#include "paper/comparison.hpp"
#include "reports.hpp"
#include "text.hpp"

namespace arcut::cli {

struct PaperFigures {
  std::map<paper::Method, double> losses;
  double cuts = 0;
};

struct ComparisonOptions {
  std::size_t folds = 10;
  std::uint64_t seed = 1;
  std::vector<paper::Method> methods;  // empty for all that apply
  double given = 0;
  double flip = 0;

  // `paper` may be null.
  Report run(Context& context, const std::string& name, const Dataset& data, const std::vector<Fold>& splits,
             const PaperFigures* paper) const;
  Report run(Context& context, const std::string& name, std::span<const GraphExample> examples,
             const std::vector<Fold>& splits) const;
};

}  // namespace arcut::cli
