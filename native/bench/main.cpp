// arcut_bench TASK NAME=VALUE...
//
// Prepares one job and prints an empty line. For each number that it then reads, it runs the job that often
// and prints a line of JSON: the mean seconds of a run, and the answers.
#include <chrono>
#include <ctime>
#include <iomanip>
#include <iostream>
#include <span>
#include <stdexcept>

#include "job.hpp"

namespace arcut::bench {

const std::string& Arguments::text(const std::string& name) const {
  if (!has(name)) throw std::invalid_argument("the argument " + name + "=... is missing");
  return values.at(name);
}

namespace {

Job prepare(std::span<char*> words) {
  const std::map<std::string, Job (*)(const Arguments&)> tasks{
      {"cut", cut_job},
      {"recut", recut_job},
      {"game", game_job},
      {"matrix-game", matrix_game_job},
      {"train", train_job},
      {"liblinear", liblinear_job},
      {"read", read_job},
      {"fill", fill_job},
      {"portable", portable_job},
      {"grid-cut", grid_cut_job},
      {"stroke", stroke_job},
      {"expansion", expansion_job},
      {"relaxation", relaxation_job},
  };
  if (words.empty() || !tasks.contains(words[0])) {
    throw std::invalid_argument("unknown task; `native/bench/run --list` shows the commands");
  }
  Arguments arguments;
  for (const std::string word : words.subspan(1)) {
    const std::size_t sign = word.find('=');
    arguments.values[word.substr(0, sign)] = word.substr(sign + 1);
  }
  return tasks.at(words[0])(arguments);
}

void measure(const Job& job, int repeats) {
  std::chrono::duration<double> wall{};
  std::clock_t cpu = 0;
  for (int repeat = 0; repeat < repeats; ++repeat) {
    job.before_run();
    const std::clock_t cpu_start = std::clock();
    const auto start = std::chrono::steady_clock::now();
    job.run();
    wall += std::chrono::steady_clock::now() - start;
    cpu += std::clock() - cpu_start;
  }
  const double runs = repeats * job.share_of_work;
  std::cout << std::setprecision(17) << R"({"wall": )" << wall.count() / runs << R"(, "cpu": )"
            << static_cast<double>(cpu) / CLOCKS_PER_SEC / runs;
  for (const auto& [name, value] : job.answers()) std::cout << ", " << std::quoted(name) << ": " << value;
  std::cout << '}' << std::endl;
}

}  // namespace
}  // namespace arcut::bench

int main(int count, char** words) {
  try {
    const arcut::bench::Job job = arcut::bench::prepare(std::span(words, count).subspan(1));
    std::cout << std::endl;
    for (int repeats = 0; std::cin >> repeats;) arcut::bench::measure(job, repeats);
  } catch (const std::exception& error) {
    std::cerr << "arcut_bench: " << error.what() << '\n';
    return 1;
  }
}
