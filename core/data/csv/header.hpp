// Tells titles, names and data apart in the first rows of a CSV file.
#pragma once

#include <string>
#include <vector>

#include "arcut/data/table.hpp"

namespace arcut {

struct SampleRow {
  const char* start = nullptr;
  const char* end = nullptr;
  bool after_gap = false;
  std::vector<std::string> cells;

  // The cells up to the last that has text.
  std::size_t extent() const;
};

struct TableTop {
  std::size_t row = 0;     // the table's first
  bool header = false;     // that row holds names
  bool units = false;      // the row below it holds units
  std::size_t extent = 0;  // the columns that have text
};

// `width` is the number of cells that most rows have.
TableTop find_top(const std::vector<SampleRow>& sample, std::size_t width, const ReadOptions& options);

}  // namespace arcut
