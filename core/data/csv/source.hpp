#pragma once

#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "data/csv/layout.hpp"
#include "data/csv/scanner.hpp"
#include "data/csv/survey.hpp"
#include "data/table_source.hpp"

namespace arcut {

class CsvSource final : public TableSource {
 public:
  CsvSource(OwnedText text, const ReadOptions& read_options);

  void scan(const RowVisitor& visit) const override;
  bool is_missing(std::string_view cell, std::size_t column) const override;
  std::optional<char> decimal_mark(std::optional<char> trained) const override;

  const CsvLayout& layout() const { return layout_; }

 private:
  // How often a column has a word that may or may not mean missing.
  struct Uses {
    std::size_t bare = 0;
    std::size_t quoted = 0;
  };
  using WordInColumn = std::pair<std::size_t, std::string_view>;

  bool next_row(CsvScanner& scanner, Row& row) const;
  void refuse_stray_quotes(std::string_view row) const;
  void fit_to_columns(Row& row) const;
  std::vector<ColumnSurvey> survey(std::map<WordInColumn, Uses>& doubtful);
  void find_decimal_mark(const std::vector<ColumnSurvey>& surveys);
  void find_kinds(const std::vector<ColumnSurvey>& surveys);
  void judge_missing_words(const std::map<WordInColumn, Uses>& doubtful);
  void name_columns();

  CsvLayout layout_;
  bool shows_mark_ = false;         // some number can be read with only one mark, or the user named it
  std::optional<Shape> open_mark_;  // otherwise, the numbers that either mark would fit
  bool point_is_safe_ = false;      // and whether they are most unlikely to be thousands
  std::set<WordInColumn> not_missing_;
  std::vector<WordInColumn> missing_unless_quoted_;
};

}  // namespace arcut
