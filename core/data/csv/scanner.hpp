// Splits CSV text into rows and cells (RFC 4180, with any separator and any line end).
#pragma once

#include <string_view>
#include <vector>

#include "data/bytes.hpp"
#include "data/table_source.hpp"

namespace arcut {

class CsvScanner {
 public:
  // A separator of ' ' stands for any run of spaces and tabs.
  CsvScanner(std::string_view text, char separator)
      : rest_(text), separator_(separator), marks_(text, separator) {}

  // Reads the next row that has any text. `raw`, if given, gets each cell's bytes with their quotes.
  bool next(Row& row, std::vector<std::string_view>* raw = nullptr);

  std::string_view rest() const { return rest_; }

  // Of the last row.
  bool after_gap() const { return after_gap_; }           // an empty row came before it
  const char* open_quote() const { return open_quote_; }  // where a quote opened that never closes
  bool spans_lines() const { return spans_lines_; }

  // Where the rows start that were passed over for holding only separators.
  const std::vector<const char*>& blank_rows() const { return blank_rows_; }

 private:
  void split_row(Row& row, std::vector<std::string_view>* raw);
  std::string_view read_cell(const char*& first, const char*& mark, Delimiters& marks, Row& row);
  std::optional<std::string_view> read_quoted(const char* first, const char*& stop, Row& row);
  bool ends_cell(char c) const;
  bool is_padding(char c) const { return c == ' ' || (c == '\t' && separator_ != '\t'); }

  std::string_view rest_;
  char separator_;
  Delimiters marks_;  // of the rest
  bool after_gap_ = false;
  const char* open_quote_ = nullptr;
  bool spans_lines_ = false;
  std::vector<const char*> blank_rows_;
};

}  // namespace arcut
