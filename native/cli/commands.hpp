// The subcommands: each one's arguments, and the function that runs it and returns its result.
// command_line.cpp declares their options.
#pragma once

#include <map>

#include "arcut/game/double_oracle.hpp"
#include "arcut/tasks/cross_validation.hpp"
#include "arcut/tasks/fill.hpp"
#include "arcut/tasks/segment.hpp"
#include "paper/comparison.hpp"
#include "paper/weak_replies.hpp"
#include "reports.hpp"
#include "table_input.hpp"

namespace arcut::cli {

// The options that train and cv share.
struct TrainingOptions {
  MultiLabelOptions typed;
  std::string label_vectors;
};

struct TrainArguments {
  TableInput data;
  TrainingOptions training;
  std::string output;
  std::size_t doubts = 0;
};

struct PredictArguments {
  std::string model;
  TableInput data;
  std::string output = "-";
  bool scores = false;
  bool probabilities = false;
  bool complete = false;
  std::vector<std::string> given_labels;
  std::vector<std::string> keep;
};

struct EvalArguments {
  std::string model;
  TableInput data;
  double given = 0;
  std::vector<std::string> given_labels;
  std::uint64_t seed = 1;
  std::size_t doubts = 0;
};

struct CvArguments {
  TableInput data;
  TrainingOptions training;
  std::size_t folds = kDefaultFolds;
};

struct InspectArguments {
  std::string model;
  std::size_t features = 5;
  std::size_t edges = 20;
};

struct FillArguments {
  TableInput data;
  std::string output = "-";
  std::string model;
  std::string links;
  std::string id;
  bool scores = false;
  FillOptions options;
};

struct SegmentArguments {
  std::string photo;
  std::string strokes;
  std::string output;
  std::string model;
  std::string truth;
  StrokeColours colours;
};

struct TrainSegmentArguments {
  std::string photos;
  std::string strokes;
  std::string masks;
  std::size_t scenes = 400;
  std::uint64_t seed = 1;
  std::string output;
  SegmentOptions options;
  StrokeColours colours;
};

enum class Solver : std::uint8_t { kTwoCut, kDoubleOracle, kRelaxed };

constexpr std::array<std::string_view, 3> names_of(Solver /*solver*/) {
  return {"two-cut", "double-oracle", "relaxed"};
}

struct GameArguments {
  std::string path;
  std::optional<Solver> solver;
  DoubleOracleOptions oracle;
  bool trace = false;
};

struct CutArguments {
  std::string path;
  bool bound = false;
  bool trace = false;
};

struct MaxflowArguments {
  std::string path;
};

struct CompareArguments {
  TableInput data;
  std::string test;
  paper::ComparisonOptions comparison;
};

struct Table1Arguments {
  std::string folder;
  std::vector<std::string> sets;
  std::size_t splits = 10;
  std::uint64_t seed = 1;
};

struct Table2Arguments {
  std::string folder;
  std::vector<std::string> sets;
  paper::ComparisonOptions comparison;
};

struct ConjectureArguments {
  paper::WeakReplyOptions options;
  std::size_t repeats = 10;
  std::uint64_t seed = 1;
};

Report run(Context& context, const TrainArguments& arguments);
Report run(Context& context, const PredictArguments& arguments);
Report run(Context& context, const EvalArguments& arguments);
Report run(Context& context, const CvArguments& arguments);
Report run(Context& context, const InspectArguments& arguments);
Report run(Context& context, const FillArguments& arguments);
Report run(Context& context, const SegmentArguments& arguments);
Report run(Context& context, TrainSegmentArguments& arguments);
Report run(Context& context, const GameArguments& arguments);
Report run(Context& context, const CutArguments& arguments);
Report run(Context& context, const MaxflowArguments& arguments);
Report run(Context& context, const CompareArguments& arguments);
Report run(Context& context, const Table1Arguments& arguments);
Report run(Context& context, const Table2Arguments& arguments);
Report run(Context& context, const ConjectureArguments& arguments);

// What the paper's Table 2 reports for one data set.
struct PaperFigures {
  std::map<paper::Method, double> losses;
  double cuts = 0;
};

// The work that compare and table2 share. `paper` may be null.
Report compare_on_table(Context& context, const paper::ComparisonOptions& options, const std::string& name,
                        const Dataset& data, const std::vector<Fold>& splits, const PaperFigures* paper);

}  // namespace arcut::cli
