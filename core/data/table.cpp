#include "arcut/data/table.hpp"

#include <algorithm>
#include <array>

#include "data/table_source.hpp"

namespace arcut {
namespace {

TableFormat format_of(std::string_view text) {
  if (looks_like_arff(text)) return TableFormat::kArff;
  return looks_like_libsvm(text) ? TableFormat::kLibsvm : TableFormat::kCsv;
}

std::shared_ptr<const TableSource> read_source(OwnedText text, const ReadOptions& options) {
  const TableFormat format = options.format ? *options.format : format_of(text.file.text());
  if (format == TableFormat::kArff) return read_arff(std::move(text), options);
  if (format == TableFormat::kLibsvm) return read_libsvm(std::move(text), options);
  return read_csv(std::move(text), options);
}

}  // namespace

const std::string& Table::name() const {
  return source_->file.name();
}

TableFormat Table::format() const {
  return source_->format;
}

std::size_t Table::rows() const {
  return source_->rows;
}

const std::vector<Column>& Table::columns() const {
  return source_->columns;
}

const Notes& Table::notes() const {
  return source_->notes;
}

std::vector<std::vector<std::string>> Table::preview(std::size_t max_rows, std::size_t max_columns) const {
  std::vector<std::string> omitted(std::min(max_columns, columns().size()));
  for (std::size_t c = 0; c < omitted.size(); ++c) omitted[c] = source_->omitted(c);
  std::vector<std::vector<std::string>> shown;
  source_->scan([&](const Row& row) {
    if (shown.size() == max_rows) return false;
    std::vector<std::string>& cells = shown.emplace_back(omitted);
    for (const Cell& cell : row.cells) {
      if (cell.column < cells.size()) cells[cell.column] = cell.text;
    }
    return true;
  });
  return shown;
}

Table read_table(std::string text, std::string_view name, const ReadOptions& options) {
  OwnedText owned(std::move(text), name);
  if (owned.file.text().find_first_not_of(" \t\r\n") == std::string_view::npos)
    owned.file.fail("the file is empty");
  auto source = read_source(std::move(owned), options);
  if (source->rows == 0)
    source->file.fail(source->named ? "there are no rows of data below the header"
                                    : "there are no rows of data");
  return Table(std::move(source));
}

}  // namespace arcut
