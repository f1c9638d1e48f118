// arcut_bench TASK SIDE NAME=VALUE...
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
namespace {

Jobs& offered_jobs() {
  static Jobs jobs;
  return jobs;
}

Job prepare(std::span<char*> words) {
  const std::string name = words.size() < 2 ? "" : std::string(words[0]) + " " + words[1];
  if (!offered_jobs().contains(name)) {
    throw std::invalid_argument("no job is named '" + name +
                                "'; `native/bench/run --list` shows the commands");
  }
  Arguments arguments;
  for (const std::string word : words.subspan(2)) {
    const std::size_t sign = word.find('=');
    arguments.values[word.substr(0, sign)] = word.substr(sign + 1);
  }
  return offered_jobs().at(name)(arguments);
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

const std::string& Arguments::text(const std::string& name) const {
  if (!has(name)) throw std::invalid_argument("the argument " + name + "=... is missing");
  return values.at(name);
}

bool offer(Jobs jobs) {
  offered_jobs().merge(jobs);
  return true;
}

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
