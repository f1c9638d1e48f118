#include "data/encode/encoder.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "arcut/limits.hpp"
#include "data/numbers.hpp"
#include "data/wording.hpp"
#include "data/words.hpp"

namespace arcut {
namespace {

constexpr float kMissing = std::numeric_limits<float>::quiet_NaN();

enum class Role : std::uint8_t { kUnused, kNumber, kCategory, kLabel, kTags };

struct Binding {
  Role role = Role::kUnused;
  std::uint32_t first = 0;    // in the feature or label matrix
  std::uint32_t choices = 0;  // an index into the encoder's choices_
};

// The values that a column may take.
struct Choices {
  Vocabulary values;
  std::size_t column = 0;
  bool yes_or_no = false;  // then any word for yes or no will do
  TagStyle style = TagStyle::kList;
  std::vector<std::size_t> labels;  // tags: the label of each value
  std::set<std::string, std::less<>> unseen;
};

// NaN unless the text is plain. The sign is taken without a branch, which half of all numbers would
// mispredict.
float quick_float(std::string_view text, char decimal) {
  if (text.empty()) return kMissing;
  const auto minus = static_cast<std::size_t>(text[0] == '-');
  text.remove_prefix(minus);
  if (text.empty() || text[0] == '-') return kMissing;
  float size = kMissing;
  const fast_float::parse_options options(fast_float::chars_format::general, decimal);
  if (fast_float::from_chars_advanced(text.data(), end_of(text), size, options).ptr != end_of(text))
    return kMissing;
  return size * static_cast<float>(1 - 2 * static_cast<int>(minus));
}

class Encoder {
 public:
  Encoder(const TableSource& source, const Schema& schema, const Placement& placement)
      : source_(source), missing_words_(schema.missing), bindings_(source.columns.size()) {
    bind_features(schema, placement);
    bind_labels(schema, placement);
    allocate(schema, placement);
  }

  Encoded run(Notes& notes) {
    source_.scan([this](const Row& row) {
      read_row(row);
      return true;
    });
    for (const Choices& choices : choices_) report_unseen(choices, notes);
    return std::move(result_);
  }

 private:
  void bind(std::size_t column, Role role, std::size_t first) {
    if (bindings_[column].role != Role::kUnused) {
      source_.file.fail("column " + name_of(column) + " matches more than one of the model's columns");
    }
    bindings_[column] = {role, static_cast<std::uint32_t>(first),
                         static_cast<std::uint32_t>(choices_.size())};
    if (role != Role::kNumber && source_.sparse) never_silent_.push_back(column);
  }

  void add_choices(std::size_t column, std::vector<std::string> values) {
    const bool yes_or_no = values.size() == 2 && truth_of(values[0], source_.decimal) == 0 &&
                           truth_of(values[1], source_.decimal) == 1;
    choices_.push_back({Vocabulary(std::move(values), source_.decimal), column, yes_or_no});
  }

  void bind_features(const Schema& schema, const Placement& placement) {
    std::size_t first = 0;
    for (std::size_t f = 0; f < schema.features.size(); first += schema.features[f++].width()) {
      const std::size_t column = placement.features[f];
      const std::vector<std::string>& categories = schema.features[f].categories;
      if (column == Placement::kAbsent) continue;
      bind(column, categories.empty() ? Role::kNumber : Role::kCategory, first);
      if (categories.empty()) continue;
      add_choices(column, categories);
      // Most columns of a sparse file are {0,1}, and leaving one out must cost nothing.
      if (source_.sparse && categories.size() == 2 && categories[0] == source_.omitted(column)) {
        never_silent_.pop_back();
      }
    }
  }

  void bind_labels(const Schema& schema, const Placement& placement) {
    std::unordered_map<std::size_t, std::vector<std::string>> tags;
    for (std::size_t l = 0; l < placement.labels.size(); ++l) {
      const std::size_t column = placement.labels[l];
      const Schema::Target& target = schema.labels[l];
      if (column == Placement::kAbsent) continue;
      if (!placement.tagged[l]) {
        bind(column, Role::kLabel, l);
        add_choices(column, {target.classes.begin(), target.classes.end()});
        continue;
      }
      if (bindings_[column].role != Role::kTags) {
        bind(column, Role::kTags, 0);
        add_choices(column, {});
      }
      Choices& choices = choices_[bindings_[column].choices];
      choices.style = target.tag_style;
      choices.labels.push_back(l);
      tags[column].push_back(target.tag);
    }
    for (auto& [column, names] : tags) {
      choices_[bindings_[column].choices].values = Vocabulary(std::move(names), source_.decimal);
    }
  }

  void allocate(const Schema& schema, const Placement& placement) {
    const TextFile& file = source_.file;
    const std::uint64_t rows = source_.rows;
    const std::size_t width = schema.width();
    const std::size_t used = schema.features.size();
    file.check_limit(nullptr, width, kMaxColumns, "features");
    file.check_limit(nullptr, rows * placement.labels.size(), kMaxCells, "label cells (rows times labels)");

    const bool sparse = source_.sparse || width > 8 * used + 256;
    std::uint64_t stored = rows * (sparse ? used : width);
    if (source_.sparse) {
      const auto features = std::count_if(never_silent_.begin(), never_silent_.end(), [this](std::size_t c) {
        return bindings_[c].role == Role::kCategory;
      });
      stored = source_.stored + rows * static_cast<std::uint64_t>(features);
      last_written_.resize(source_.columns.size());
    }
    file.check_limit(nullptr, stored, kMaxCells, "feature values (rows times columns)");

    result_.labels = LabelMatrix(source_.rows, placement.labels.size(), kUnknown);
    result_.features = {source_.rows, width};
    result_.features.values.reserve(static_cast<std::size_t>(stored));
    if (!sparse) return;
    result_.features.indices.reserve(static_cast<std::size_t>(stored));
    result_.features.row_starts.reserve(source_.rows + 1);
    result_.features.row_starts.push_back(0);
  }

  void read_row(const Row& row) {
    FeatureMatrix& features = result_.features;
    place_ = row.start;
    if (!features.sparse()) {
      features.values.resize((row_ + 1) * features.columns);
      dense_row_ = features.values.data() + row_ * features.columns;
    }
    read_cells(row.cells);
    if (source_.sparse) {
      for (const Cell& cell : row.cells) last_written_[cell.column] = row_ + 1;
      for (const std::size_t column : never_silent_) {
        if (last_written_[column] != row_ + 1) read_cell({source_.omitted(column), column});
      }
    }
    if (features.sparse()) store_sparse_row();
    ++row_;
  }

  void store_sparse_row() {
    FeatureMatrix& features = result_.features;
    if (!std::is_sorted(entries_.begin(), entries_.end())) std::sort(entries_.begin(), entries_.end());
    for (const auto& [index, value] : entries_) {
      features.indices.push_back(index);
      features.values.push_back(value);
    }
    features.row_starts.push_back(features.values.size());
    entries_.clear();
  }

  void put(std::size_t index, float value) {
    if (dense_row_ != nullptr) {
      dense_row_[index] = value;
    } else if (value != 0) {
      entries_.emplace_back(static_cast<std::uint32_t>(index), value);
    }
  }

  // Inlining the number parser into this loop saves up to a fifth of the time.
  [[gnu::flatten]] void read_cells(const std::vector<Cell>& cells) {
    const bool only_usual_missing = missing_words_.empty() && source_.missing_words.empty();
    for (const Cell& cell : cells) {
      const Binding binding = bindings_[cell.column];
      if (binding.role != Role::kNumber) {
        read_cell(cell);
        continue;
      }
      const float plain = quick_float(cell.text, source_.decimal);
      put(binding.first, std::isfinite(plain) && only_usual_missing ? plain : read_number(cell));
    }
  }

  [[gnu::noinline]] void read_cell(const Cell& cell) {
    const Binding binding = bindings_[cell.column];
    switch (binding.role) {
      case Role::kNumber:
        return put(binding.first, read_number(cell));
      case Role::kCategory:
        return read_category(cell.text, binding.first, choices_[binding.choices]);
      case Role::kLabel:
        return read_label(cell.text, binding.first, choices_[binding.choices]);
      case Role::kTags:
        return read_tags(cell.text, choices_[binding.choices]);
      case Role::kUnused:
        return;
    }
  }

  [[gnu::noinline]] float read_number(const Cell& cell) const {
    const bool csv = source_.format == TableFormat::kCsv;
    if (is_missing(cell.text) || (csv && means_no_number(cell.text))) return kMissing;
    std::string_view text = cell.text;
    const auto unit = source_.units.find(cell.column);
    if (unit != source_.units.end() && text.ends_with(unit->second)) text.remove_suffix(unit->second.size());
    const auto number = parse_formatted(text, source_.decimal);
    if (!number) {
      fail(
          cell.text, cell.column,
          csv ? "is not a number; correct it, or use --missing to count it as missing, --ignore to leave the "
                "column out or --categories to take it as categories"
              : "is not a number");
    }
    if (!(std::abs(*number) <= std::numeric_limits<float>::max())) {
      fail(cell.text, cell.column, "is not a finite number below 3.4e38; write ? for a missing value");
    }
    return parse_plain<float>(text, source_.decimal).value_or(static_cast<float>(*number));
  }

  std::size_t choice_of(std::string_view text, Choices& choices) const {
    if (const std::size_t found = choices.values.find(text); found != kNotFound) return found;
    const Label truth = choices.yes_or_no ? truth_of(text, source_.decimal) : kUnknown;
    if (truth == kUnknown) return kNotFound;
    return truth == 1 ? 1 : 0;
  }

  void remember_unseen(std::string_view text, Choices& choices) const {
    if (!is_missing(text) && choices.unseen.size() < kMaxCategories) choices.unseen.emplace(text);
  }

  void read_category(std::string_view text, std::size_t first, Choices& choices) {
    const std::size_t found = choice_of(text, choices);
    if (found == kNotFound) remember_unseen(text, choices);
    if (choices.values.size() == 2) {
      put(first, found != kNotFound ? static_cast<float>(found) : kMissing);
    } else if (found != kNotFound) {
      put(first + found, 1);
    }
  }

  void read_label(std::string_view text, std::size_t label, Choices& choices) {
    if (const std::size_t found = choice_of(text, choices); found != kNotFound) {
      result_.labels(row_, label) = static_cast<Label>(found);
    } else if (!is_missing(text)) {
      fail(text, choices.column, "is not one of that label's classes, " + cite_some(choices.values.values()));
    }
  }

  void read_tags(std::string_view text, Choices& choices) {
    const bool empty_list = text.empty() && choices.style != TagStyle::kOneClass;
    if (!empty_list && is_missing(text) && !choices.values.has(text)) return;
    for (const std::size_t label : choices.labels) result_.labels(row_, label) = 0;
    for (const std::string_view tag : tags_in(text, choices.style)) {
      if (const std::size_t found = choices.values.find(tag); found != kNotFound) {
        result_.labels(row_, choices.labels[found]) = 1;
      } else {
        remember_unseen(tag, choices);
      }
    }
  }

  void report_unseen(const Choices& choices, Notes& notes) const {
    if (choices.unseen.empty()) return;
    const bool tags = bindings_[choices.column].role == Role::kTags;
    notes.push_back("Column " + name_of(choices.column) + " has values that training never saw, which " +
                    (tags ? "are left out: " : "count as missing: ") +
                    cite_some({choices.unseen.begin(), choices.unseen.end()}) + ".");
  }

  bool is_missing(std::string_view text) const {
    return source_.is_missing(text) || is_missing_word(text, missing_words_, source_.decimal);
  }

  std::string name_of(std::size_t column) const { return cite(source_.columns[column].name); }

  [[noreturn]] void fail(std::string_view text, std::size_t column, const std::string& cause) const {
    const bool maybe_names = !source_.named && row_ == 0;
    source_.file.fail(place_,
                      cite(text) + " in column " + name_of(column) + " " + cause +
                          (maybe_names ? " (if this line is not data, give --header or --skip)" : ""));
  }

  const TableSource& source_;
  const std::vector<std::string>& missing_words_;  // from training
  std::vector<Binding> bindings_;
  std::vector<Choices> choices_;
  std::vector<std::size_t> never_silent_;  // sparse: columns that mean something even when left out
  std::vector<std::size_t> last_written_;  // sparse: for each column, the last row (from 1) that had it

  Encoded result_;
  std::size_t row_ = 0;
  const char* place_ = nullptr;
  float* dense_row_ = nullptr;
  std::vector<std::pair<std::uint32_t, float>> entries_;
};

}  // namespace

Encoded encode(const TableSource& source, const Schema& schema, const Placement& placement, Notes& notes) {
  return Encoder(source, schema, placement).run(notes);
}

}  // namespace arcut
