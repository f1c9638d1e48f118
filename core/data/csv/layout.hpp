// Finds the table in a CSV file: its separator, its header, and what lies above and below it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "arcut/data/table.hpp"
#include "data/text_file.hpp"

namespace arcut {

struct CsvLayout {
  char separator = ',';
  const char* header = nullptr;    // where the row of names starts, if there is one
  bool short_header = false;       // it has no cell above the first column
  const char* units = nullptr;     // where the row of units starts, if there is one
  std::vector<std::string> names;  // one a column; empty where the file gives none
  std::size_t required = 0;        // the cells that every row must have; the rest may be left off
  std::string_view data;
};

CsvLayout find_layout(const TextFile& file, const ReadOptions& options, Notes& notes);

// The layout that read_csv found for this table.
const CsvLayout& layout_of(const TableSource& csv);

}  // namespace arcut
