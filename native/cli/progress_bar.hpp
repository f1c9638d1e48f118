#pragma once

#include <chrono>
#include <cstddef>
#include <string>

namespace arcut::cli {

// One line on standard error, drawn only on a terminal and only for work that takes a while. It is wiped at
// the end.
class ProgressBar {
 public:
  explicit ProgressBar(bool wanted);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  // Cheap enough to call at every step. `activity` is our own ASCII text.
  void show(double fraction, const std::string& activity);

 private:
  using Clock = std::chrono::steady_clock;

  void draw(std::string line);

  bool enabled_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point last_drawn_ = start_;
  std::size_t drawn_width_ = 0;
};

}  // namespace arcut::cli
