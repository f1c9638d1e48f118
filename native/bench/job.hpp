// One side of one workload, ready to be timed. suite/ lists the workloads and their arguments.
#pragma once

#include <functional>
#include <map>
#include <string>

namespace arcut::bench {

// The command line's NAME=VALUE pairs.
struct Arguments {
  std::map<std::string, std::string> values;

  bool has(const std::string& name) const { return values.count(name) > 0; }
  const std::string& text(const std::string& name) const;
  double number(const std::string& name) const { return std::stod(text(name)); }
  int whole(const std::string& name) const { return std::stoi(text(name)); }
};

using Answers = std::map<std::string, double>;

// Only `run` is timed.
struct Job {
  std::function<void()> run;
  std::function<Answers()> answers;  // of the last run
  std::function<void()> before_run = [] {};
  double share_of_work = 1;  // below 1 where a sample stands for the whole, and times are scaled up
};

Job cut_job(const Arguments& arguments);
Job recut_job(const Arguments& arguments);
Job grid_cut_job(const Arguments& arguments);
Job stroke_job(const Arguments& arguments);
Job expansion_job(const Arguments& arguments);
Job relaxation_job(const Arguments& arguments);
Job game_job(const Arguments& arguments);
Job matrix_game_job(const Arguments& arguments);
Job train_job(const Arguments& arguments);
Job liblinear_job(const Arguments& arguments);
Job read_job(const Arguments& arguments);
Job fill_job(const Arguments& arguments);
Job portable_job(const Arguments& arguments);

}  // namespace arcut::bench
