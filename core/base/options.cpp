#include "arcut/options.hpp"

#include <algorithm>

#include "arcut/error.hpp"
#include "arcut/limits.hpp"
#include "base/wording.hpp"

namespace arcut {
namespace {

constexpr Range kSetting{1e-12, 1e12};
constexpr Range kShare{0, 1, /*below=*/true};
constexpr Range kCount{1};

constexpr auto kOptions = std::to_array<OptionInfo>({
    {"loss", "hinge is the structured SVM"},
    {"features", "Of the classifiers; kernel is Gaussian"},
    {"scaling", "Of the columns"},
    {"lambda", "Regularisation", kSetting},
    {"gamma", "The kernel is exp(-gamma distance^2)", kSetting},
    {"mu", "Regularisation of edges; by default it follows lambda", kSetting},
    {"max_rank", "The most landmarks that a kernel model keeps", kCount},
    {"landmarks", "Of a kernel; rows is a little more accurate, but puts training rows in the model"},
    {"edges", "Whether the graphs' edges are used; without them, each node is labelled alone", {}, "graphs"},
    {"edges", "Between labels: a weight for each pair, or shared weights on word vectors"},
    {"label_vectors", "A row for each label, for edges of the kind vectors"},
    {"partners", "The most related labels that each may be joined to; by default, by their number"},
    {"given", "Learn to complete rows that come with this share of their labels", kShare},
    {"miss_cost", "Of a missed label, where a false one costs 1", {1e-6, 1e6}},
    {"positive", "Of two classes, the one that counts as 1, and so can be missed"},
    {"label_noise",
     "The share of training labels that are wrong; or MISSED,FALSE, of the true 1s and of the true 0s"},
    {"probabilities", "Whether the model has them; with every setting given, no is several times as fast"},
    {"graph", "Which rows are joined; auto is neighbours"},
    {"neighbours", "Of each row", {1, kMaxNeighbours}},
    {"gap", "Stop at this relative duality gap", kSetting},
    {"max_passes", "Stop after this many passes over the data", kCount},
    {"max_iterations", "Stop after this many passes over the data", kCount},
    {"classes", "How many there are; by default, one more than the highest label", {0, kMaxGraphClasses}},
    {"seed", "For folds and the order of rows"},
    {"max_rounds", "Of double oracle; or of the relaxed game, which by default has 20000", kCount},
    {"tolerance", "How close its bounds must come"},
});

}  // namespace

std::string Range::text() const {
  const std::string from = "from " + short_number(low);
  return high >= 1e18 ? from : from + (below ? " to below " : " to ") + short_number(high);
}

const OptionInfo& option_info(std::string_view name, std::string_view task) {
  const auto* found = std::find_if(kOptions.begin(), kOptions.end(), [&](const OptionInfo& info) {
    return info.name == name && (info.task.empty() || info.task == task);
  });
  if (found == kOptions.end()) throw Error("there is no " + option(name));
  return *found;
}

void validate_option(std::string_view name, double value) {
  const Range& range = option_info(name).range;
  if (!range.holds(value)) throw Error(std::string(name) + " takes a number " + range.text());
}

}  // namespace arcut
