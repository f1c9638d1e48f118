// The subcommands: what each is told, and the function that runs it, in the file of its name.
// command_line.cpp has their options.
#pragma once

#include "arcut/game/double_oracle.hpp"
#include "arcut/tasks/cross_validation.hpp"
#include "arcut/tasks/fill.hpp"
#include "comparison_report.hpp"
#include "paper/weak_replies.hpp"
#include "stroke_input.hpp"
#include "table_input.hpp"
#include "training_options.hpp"

namespace arcut::cli {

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
  StrokeInput input;
};

struct TrainSegmentArguments {
  std::string photos;
  std::string strokes;
  std::string masks;
  std::size_t scenes = 400;
  std::uint64_t seed = 1;
  std::string output;
  SegmentOptions options;
  StrokeInput input;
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
  ComparisonOptions comparison;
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
  ComparisonOptions comparison;
};

struct ConjectureArguments {
  paper::WeakReplyOptions options;
  std::size_t repeats = 10;
  std::uint64_t seed = 1;
};

void run(Context& context, const TrainArguments& arguments);
void run(Context& context, const PredictArguments& arguments);
void run(Context& context, const EvalArguments& arguments);
void run(Context& context, const CvArguments& arguments);
void run(Context& context, const InspectArguments& arguments);
void run(Context& context, const FillArguments& arguments);
void run(Context& context, SegmentArguments& arguments);
void run(Context& context, TrainSegmentArguments& arguments);
void run(Context& context, const GameArguments& arguments);
void run(Context& context, const CutArguments& arguments);
void run(Context& context, const MaxflowArguments& arguments);
void run(Context& context, const CompareArguments& arguments);
void run(Context& context, const Table1Arguments& arguments);
void run(Context& context, const Table2Arguments& arguments);
void run(Context& context, const ConjectureArguments& arguments);

// Parses the arguments and runs the subcommand that they name, or prints help. Throws UsageError or Error.
void run_command_line(int argc, const char* const* argv);

}  // namespace arcut::cli
