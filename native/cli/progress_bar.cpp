#include "progress_bar.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <iostream>

#include "text.hpp"

namespace arcut::cli {
namespace {

constexpr std::chrono::milliseconds kInterval{100};
constexpr std::size_t kCells = 24;

std::size_t terminal_width() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

}  // namespace

ProgressBar::ProgressBar(bool wanted) : enabled_(wanted && isatty(STDERR_FILENO) != 0) {}

ProgressBar::~ProgressBar() {
  if (drawn_width_ == 0) return;
  draw("");
  std::cerr << '\r';
}

void ProgressBar::show(double fraction, const std::string& activity) {
  if (!enabled_ || Clock::now() - last_drawn_ < kInterval) return;
  last_drawn_ = Clock::now();
  fraction = std::clamp(fraction, 0.0, 1.0);
  std::string cells(static_cast<std::size_t>(fraction * kCells), '#');
  cells.resize(kCells, '.');
  const double seconds = std::chrono::duration<double>(last_drawn_ - start_).count();
  draw("[" + cells + "] " + fixed(100 * fraction, 0) + "%  " + fixed(seconds, 0) + " s  " + activity);
}

// Spaces cover the line before; a line that wrapped could not be redrawn.
void ProgressBar::draw(std::string line) {
  drawn_width_ = std::min(std::max(drawn_width_, line.size()), terminal_width() - 1);
  line.resize(drawn_width_, ' ');
  std::cerr << '\r' + line;
}

}  // namespace arcut::cli
