// LIBSVM's multi-label form: "2,7 1:0.5 40:1". Column 0 lists the labels. Each feature is named after its
// index as the file writes it, so files of any base or width line up by name.
#include <algorithm>
#include <cmath>
#include <set>

#include "arcut/limits.hpp"
#include "base/wording.hpp"
#include "data/bytes.hpp"
#include "data/numbers.hpp"
#include "data/table_source.hpp"
#include "data/tags.hpp"

namespace arcut {
namespace {

// Indices that no row uses become columns only while they cost less than this and the stored values.
constexpr std::size_t kSpareColumns = 10'000;

struct Line {
  std::string_view labels;
  std::string_view pairs;
};

Line split_line(std::string_view line) {
  line = line.substr(0, line.find('#'));
  const std::size_t colon = line.find(':');
  if (colon == std::string_view::npos) return {trim(line), {}};
  const std::size_t blank = line.find_last_of(" \t", colon);
  const std::size_t first_pair = blank == std::string_view::npos ? 0 : blank;
  std::string_view pairs = trim(line.substr(first_pair));
  if (pairs.starts_with("qid:")) take_word(pairs);  // svmlight's query, which is no feature
  return {trim(line.substr(0, first_pair)), pairs};
}

bool all_numbers(std::string_view labels) {
  const std::vector<std::string_view> tags = split_tags(labels);
  return std::all_of(tags.begin(), tags.end(), [](std::string_view tag) { return parse_plain<double>(tag); });
}

// The first line of the extreme-classification sets.
struct Counts {
  std::uint64_t rows = 0;
  std::uint64_t features = 0;
  std::uint64_t labels = 0;
};

std::optional<Counts> parse_counts(std::string_view line) {
  const auto rows = parse_count(take_word(line));
  const auto features = parse_count(take_word(line));
  const auto labels = parse_count(take_word(line));
  if (!rows || !features || !labels || !trim(line).empty()) return std::nullopt;
  return Counts{*rows, *features, *labels};
}

class LibsvmSource final : public TableSource {
 public:
  LibsvmSource(OwnedText text, const ReadOptions& read_options)
      : TableSource(std::move(text), TableFormat::kLibsvm, read_options), data_(file.text()) {
    sparse = true;
    read_counts();
    survey();
    survey_numbers();
  }

  void scan(const RowVisitor& visit) const override {
    Lines lines(data_);
    Row row;
    for (std::uint64_t read = 0; const auto text = lines.next();) {
      // scikit-learn writes a row with no labels and no features as one space.
      const bool empty_row = counts_ ? read < counts_->rows && trim(*text).empty() : *text == " ";
      auto [labels, pairs] = split_line(*text);
      if (labels.empty() && pairs.empty() && !empty_row) continue;
      row.reset(text->data());
      row.cells.push_back({labels, 0});
      read_pairs(pairs, row);
      sort_sparse_cells(row);
      ++read;
      if (!visit(row)) return;
    }
  }

 private:
  void read_pairs(std::string_view pairs, Row& row) const {
    for (pairs = trim(pairs); !pairs.empty(); pairs = trim(pairs)) {
      const std::string_view pair = pairs.substr(0, length_before(pairs, kAnyOf<' ', '\t'>));
      const std::size_t colon = length_before(pairs, kAnyOf<':'>);
      pairs.remove_prefix(pair.size());
      const auto index = parse_count(pair.substr(0, colon));
      if (colon + 1 >= pair.size() || !index)
        file.fail(pair.data(), "expected index:value, but found " + cite(pair));
      if (*index > kMaxColumns) file.check_limit(pair.data(), *index, kMaxColumns, "columns");
      row.add(pair.substr(colon + 1), column_of(static_cast<std::size_t>(*index)));
    }
  }

  std::size_t column_of(std::size_t index) const {
    if (used_.empty()) return index + 1 - base_;
    return static_cast<std::size_t>(std::upper_bound(used_.begin(), used_.end(), index) - used_.begin());
  }

  std::vector<std::size_t> used_indices() const {
    std::set<std::size_t> used;
    scan([&](const Row& row) {
      for (const Cell& cell : std::span(row.cells).subspan(1)) used.insert(cell.column - 1 + base_);
      return true;
    });
    return {used.begin(), used.end()};
  }

  void read_counts() {
    Lines lines(data_);
    counts_ = parse_counts(lines.next().value_or(""));
    if (!counts_) return;
    file.check_limit(data_.data(), counts_->rows, kMaxRows, "rows");
    file.check_limit(data_.data(), counts_->features, kMaxColumns, "columns");
    file.check_limit(data_.data(), counts_->labels, kMaxLabels, "labels");
    data_ = lines.rest();
  }

  void count_labels(const Row& row, Vocabulary& labels) const {
    for (const std::string_view label : split_tags(row.cells[0].text)) {
      const auto number = parse_plain<double>(label);
      if (!number || !(std::abs(*number) < 1e15) || *number != std::floor(*number)) {
        file.fail(row.start,
                  "expected whole numbers as labels, with commas between, but found " + cite(label));
      }
      if (counts_ && (*number < 0 || *number > static_cast<double>(counts_->labels))) {
        file.fail(row.start,
                  "label " + std::string(label) + " is out of the range that the first line declares");
      }
      labels.count(label);
      file.check_limit(row.start, labels.size(), kMaxLabels, "labels");
    }
  }

  void survey() {
    Vocabulary labels;
    bool has_zero = false;
    bool one_label_each = true;
    std::size_t past_highest = 0;
    scan([&](const Row& row) {
      count_row(row);
      count_labels(row, labels);
      const bool empty = row.cells.size() == 1 && row.cells[0].text.empty();
      one_label_each = one_label_each && (empty || parse_plain<double>(row.cells[0].text));
      has_zero = has_zero || (row.cells.size() > 1 && row.cells[1].column == 1);
      past_highest = std::max(past_highest, row.cells.back().column);
      if (counts_ && past_highest > counts_->features + (has_zero ? 0 : 1)) {
        file.fail(row.start, "an index is out of the range that the first line declares");
      }
      return true;
    });

    base_ = has_zero || past_highest == 0 ? 0 : 1;
    std::size_t features = past_highest - base_;
    if (counts_) {
      if (rows != counts_->rows) {
        file.fail("the first line declares " + counted(static_cast<std::size_t>(counts_->rows), "row") +
                  ", but there are " + std::to_string(rows));
      }
      features = static_cast<std::size_t>(counts_->features);
      base_ = past_highest > features ? 1 : 0;
      add_unused_labels(labels);
    }
    const bool classes = one_label_each && !counts_;
    const bool two_valued = classes && labels.merged().size() <= 2;
    columns.push_back({"labels", classes ? ColumnKind::kCategory : ColumnKind::kTags, two_valued, true});
    values.emplace(0, std::move(labels));
    if (features > stored + kSpareColumns) {
      used_ = used_indices();
      features = used_.size();
    }
    for (std::size_t i = 0; i < features; ++i)
      columns.push_back({"x" + std::to_string(used_.empty() ? i + base_ : used_[i])});
  }

  void add_unused_labels(Vocabulary& labels) const {
    const bool from_one =
        std::count(labels.values().begin(), labels.values().end(), std::to_string(counts_->labels)) > 0;
    for (std::uint64_t i = 0; i < counts_->labels; ++i)
      labels.count(std::to_string(i + (from_one ? 1 : 0)), 0);
  }

  std::string_view data_;
  std::optional<Counts> counts_;
  std::size_t base_ = 0;
  std::vector<std::size_t> used_;  // the indices that have a column, where not all do
};

}  // namespace

bool looks_like_libsvm(std::string_view text) {
  Lines lines(text);
  for (int i = 0; i < 100; ++i) {
    const std::string_view line = lines.next().value_or("");
    if (i == 0 && parse_counts(line)) continue;
    auto [labels, pairs] = split_line(line);
    if (!all_numbers(labels)) return false;
    const std::string_view pair = take_word(pairs);
    if (pair.empty()) continue;
    const std::size_t colon = pair.find(':');
    return parse_count(pair.substr(0, colon)) && parse_plain<double>(pair.substr(colon + 1));
  }
  return false;
}

std::shared_ptr<const TableSource> read_libsvm(OwnedText text, const ReadOptions& options) {
  return std::make_shared<LibsvmSource>(std::move(text), options);
}

}  // namespace arcut
