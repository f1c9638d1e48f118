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
constexpr std::string_view kPassesHelp =
    "Stop after this many passes over the data. The model is kept, with a warning that it has not converged";

constexpr auto kOptions = std::to_array<OptionInfo>({
    {"loss", "The loss to train with: arc is the minimax game, and hinge is the structured SVM"},
    {"features",
     "The classifiers that help the graph. blended, the default, is both a linear one and one with a "
     "Gaussian kernel",
     {},
     "fill"},
    {"features", "Whether the classifier is linear or has a Gaussian kernel. Graphs are always linear"},
    {"scaling", "How the feature columns are scaled before learning"},
    {"lambda", "Regularisation of the classifiers. Setting it skips the tuning of the kernel", kSetting,
     "fill"},
    {"lambda", "Regularisation. A larger value gives a simpler model", kSetting},
    {"gamma", "The kernel is exp(-gamma * distance^2), so a larger value makes it narrower", kSetting},
    {"mu", "Regularisation of the edge weights. By default it follows lambda", kSetting},
    {"max_rank",
     "The most landmarks that a kernel model keeps. Landmarks are the points that a row is compared with",
     kCount},
    {"landmarks",
     "Whether a kernel's landmarks are centres of clusters or training rows. rows is a little more accurate, "
     "but copies training rows into the model"},
    {"edges", "Whether the graphs' edges are used. Without them, each node is labelled alone", {}, "graphs"},
    {"edges",
     "How labels are joined: pairs learns a weight for each pair of labels, and vectors learns the paper's "
     "shared weights on word vectors. none trains without edges, on graphs too"},
    {"label_vectors", "A word vector for each label, for edges of the kind vectors"},
    {"partners",
     "How many of its most related labels each label may be joined to. By default all of them, or 8 where "
     "there are over 32 labels"},
    {"given", "Learn to complete rows that come with this share of their labels already known", kShare},
    {"miss_cost",
     "The cost of missing a true 1, where a false 1 costs 1. Raise it to find more of a rare label. It has "
     "no effect among more than two classes",
     {1e-6, 1e6}},
    {"positive", "Of two classes, the one that counts as 1, and so can be missed"},
    {"label_noise",
     "The share of training labels that are wrong. Two rates, such as 0.3,0, are the shares of true 1s "
     "recorded as 0 and of true 0s recorded as 1. By default a table's labels are taken as they are, and on "
     "graphs training finds and mends wrong labels; 0 turns that off"},
    {"probabilities",
     "Whether the model can give calibrated probabilities. With every setting given, training is several "
     "times as fast without them"},
    {"graph",
     "Which rows are joined: each row to its nearest neighbours, which is the default, or every pair of rows "
     "(complete), as in the paper"},
    {"neighbours", "How many of its nearest rows each row is joined to, at most 100", {1, kMaxNeighbours}},
    {"gap", "Stop at this relative duality gap. On graphs of more than two classes it is an estimate",
     kSetting},
    {"max_passes", kPassesHelp, kCount},
    {"max_iterations", kPassesHelp, kCount},
    {"classes", "The number of classes. By default, one more than the highest label", {0, kMaxGraphClasses}},
    {"seed", "The random seed, which picks the folds and the order of rows"},
    {"max_rounds",
     "Stop after this many rounds, with a warning and the bounds reached. The relaxed solver's own default "
     "is 20000",
     kCount},
    {"tolerance",
     "Stop once the bounds on the value are this close. Past 100 nodes, the relaxed solver's own default is "
     "1e-4 for each node"},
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
