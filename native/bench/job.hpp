// One side of one workload, ready to be timed. suite/ lists the workloads and their arguments.
#pragma once

#include <functional>
#include <map>
#include <memory>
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

// The job whose work returns one number, which is its only answer.
inline Job job_with_answer(const std::string& name, const std::function<double()>& work) {
  const auto answer = std::make_shared<double>();
  return {[=] { *answer = work(); }, [=] { return Answers{{name, *answer}}; }};
}

// Each file offers its jobs as the program starts, under the names "TASK SIDE". So a peer that is not built
// needs no mention anywhere else.
using Jobs = std::map<std::string, Job (*)(const Arguments&)>;
bool offer(Jobs jobs);

}  // namespace arcut::bench
