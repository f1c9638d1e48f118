#pragma once

#include <string>
#include <vector>

#include "data/csv/layout.hpp"
#include "data/csv/survey.hpp"
#include "data/table_source.hpp"

namespace arcut {

class CsvSource final : public TableSource {
 public:
  CsvSource(OwnedText text, const ReadOptions& options);

  void scan(const RowVisitor& visit) const override;
  bool is_missing(std::string_view cell) const override;

  const CsvLayout& layout() const { return layout_; }

 private:
  void fit_to_columns(Row& row) const;
  std::vector<ColumnSurvey> survey();
  char find_decimal_mark(const std::vector<ColumnSurvey>& surveys) const;
  [[noreturn]] void fail_on_either_mark(Shape shape) const;
  void find_kinds(const std::vector<ColumnSurvey>& surveys);
  void name_columns();

  CsvLayout layout_;
};

}  // namespace arcut
