#include "data/encode/encoder.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "arcut/data/encode.hpp"
#include "arcut/error.hpp"
#include "base/wording.hpp"
#include "data/numbers.hpp"
#include "data/tags.hpp"
#include "data/words.hpp"

namespace arcut {
namespace {

constexpr float kMissing = std::numeric_limits<float>::quiet_NaN();

enum class Role : std::uint8_t {
  kUnused,
  kPlainNumber,  // a cell that parses as a float is that float
  kNumber,
  kCategory,
  kTarget,
};

struct Binding {
  Role role = Role::kUnused;
  std::uint32_t first = 0;    // in the feature or label matrix
  std::uint32_t item = 0;     // among the schema's features or targets
  std::uint32_t choices = 0;  // among the encoder's
};

// The values that a column may take.
struct Choices {
  Vocabulary values;
  std::size_t column = 0;
  bool pooled = false;  // whether the last value stands for all that are not named
  std::set<std::string, std::less<>> unseen;
  std::size_t unseen_cells = 0;
  bool any_known = false;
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

// A unit may be left off, but for %: a bare 0.5 may be 0.5% or 50%. A currency sign changes no size.
bool fits_unit(const Quantity& number, std::string_view unit) {
  if (number.unit == unit) return true;
  if (number.unit.empty()) return unit != "%" || number.value == 0;
  return unit.empty() && is_currency(number.unit);
}

class Encoder {
 public:
  Encoder(const TableSource& source, Schema schema, const Placement& placement)
      : source_(source),
        result_{std::move(schema)},
        decimal_(
            source.decimal_mark(result_.schema.notation.value_or(Schema::Notation()).decimal).value_or('.')),
        blank_is_unknown_(placement.blank_is_unknown),
        bindings_(source.columns.size()) {
    bind_features(placement);
    bind_targets(placement);
    allocate(placement.targets.empty() ? 0 : label_count(result_.schema.targets));
  }

  Dataset run(Notes& notes) {
    source_.scan([this](const Row& row) {
      read_row(row);
      return true;
    });
    for (const Choices& choices : choices_) report_unseen(choices, notes);
    return std::move(result_);
  }

 private:
  void bind(std::size_t column, Role role, std::size_t first, std::size_t item) {
    if (bindings_[column].role != Role::kUnused) {
      source_.file.fail("column " + name_of(column) + " matches more than one of the model's columns");
    }
    bindings_[column] = {role, static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(item),
                         static_cast<std::uint32_t>(choices_.size())};
  }

  void bind_features(const Placement& placement) {
    const Schema& schema = result_.schema;
    const bool own_words = !schema.missing.empty() || !source_.options.missing.empty();
    std::size_t first = 0;
    for (std::size_t f = 0; f < schema.features.size(); first += schema.features[f++].width()) {
      const std::size_t column = placement.features[f];
      if (column == Placement::kAbsent) continue;
      const std::vector<std::string>& categories = schema.features[f].categories;
      bool omitted_is_zero = origin_of(first) == 0;
      if (categories.empty()) {
        const bool plain = omitted_is_zero && !own_words && schema.features[f].unit != "%";
        bind(column, plain ? Role::kPlainNumber : Role::kNumber, first, f);
      } else {
        bind(column, Role::kCategory, first, f);
        choices_.push_back({Vocabulary(categories, decimal_), column, categories.back() == kPooledCategory});
        omitted_is_zero = categories.size() == 2 && categories[0] == source_.omitted(column);
      }
      if (source_.sparse && !omitted_is_zero) never_silent_.push_back(column);
    }
    always_stored_ = never_silent_.size();
  }

  void bind_targets(const Placement& placement) {
    const std::vector<Target>& targets = result_.schema.targets;
    std::size_t first = 0;
    for (std::size_t t = 0; t < placement.targets.size(); first += targets[t++].width()) {
      const std::size_t column = placement.targets[t];
      if (column == Placement::kAbsent) continue;
      bind(column, Role::kTarget, first, t);
      choices_.push_back({Vocabulary(targets[t].classes, decimal_), column});
      if (source_.sparse) never_silent_.push_back(column);
    }
  }

  void allocate(std::size_t labels) {
    const TextFile& file = source_.file;
    const std::uint64_t rows = source_.rows;
    const std::size_t width = result_.schema.width();
    const std::size_t used = result_.schema.features.size();
    file.check_limit(nullptr, width, kMaxColumns, "features");
    file.check_limit(nullptr, rows * labels, kMaxCells, "label cells (rows times labels)");

    const bool sparse = source_.sparse || width > 8 * used + 256;
    const std::uint64_t stored =
        source_.sparse ? source_.stored + rows * always_stored_ : rows * (sparse ? used : width);
    file.check_limit(nullptr, stored, kMaxCells, "feature values (rows times columns)");
    if (source_.sparse) last_written_.resize(source_.columns.size());

    result_.labels = LabelMatrix(source_.rows, labels, kUnknown);
    result_.features = {.rows = source_.rows, .columns = width, .origins = result_.schema.origins};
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
    for (const Cell& cell : cells) {
      const Binding& binding = bindings_[cell.column];
      const float plain = binding.role == Role::kPlainNumber ? quick_float(cell.text, decimal_) : kMissing;
      if (std::isfinite(plain)) {
        put(binding.first, plain);
      } else {
        read_cell(cell);
      }
    }
  }

  [[gnu::noinline]] void read_cell(const Cell& cell) {
    const Binding& binding = bindings_[cell.column];
    if (binding.role == Role::kCategory) {
      read_category(cell.text, binding.first, choices_[binding.choices]);
    } else if (binding.role == Role::kTarget) {
      const Target& target = result_.schema.targets[binding.item];
      read_target(cell.text, target, choices_[binding.choices],
                  result_.labels.row(row_).subspan(binding.first, target.width()));
    } else if (binding.role != Role::kUnused) {
      put(binding.first, read_number(cell, binding));
    }
  }

  float read_number(const Cell& cell, const Binding& binding) const {
    const bool csv = source_.format == TableFormat::kCsv;
    if (is_missing(cell.text, cell.column) || (csv && means_no_number(cell.text))) return kMissing;
    const auto number = parse_quantity(cell.text, decimal_);
    const std::string_view unit = unit_of(binding, cell.column);
    if (!number || (unit.empty() && !parse_formatted(cell.text, decimal_))) {
      fail(cell, "is not a number; correct it, count it as missing with " + option("missing") +
                     ", or give the column to " + option("ignore") + " or " + option("categories"));
    }
    if (result_.schema.notation && !fits_unit(*number, unit)) {
      fail(cell, "is not written as that column is in training, " +
                     (unit.empty() ? "with no unit" : "in " + cite(unit)));
    }
    if (!(std::abs(number->value) <= std::numeric_limits<float>::max())) {
      fail(cell, "is not a finite number below 3.4e38; write ? for a missing value");
    }
    const double origin = origin_of(binding.first);
    const auto plain = origin == 0 ? parse_plain<float>(cell.text, decimal_) : std::nullopt;  // rounds once
    return plain.value_or(static_cast<float>(number->value - origin));
  }

  std::string_view unit_of(const Binding& binding, std::size_t column) const {
    if (result_.schema.notation) return result_.schema.features[binding.item].unit;
    const auto found = source_.units.find(column);
    return found == source_.units.end() ? std::string_view() : found->second;
  }

  double origin_of(std::size_t feature) const {
    return result_.schema.origins.empty() ? 0 : result_.schema.origins[feature];
  }

  // The value that the text names. A missing cell names the empty one, if there is that.
  std::size_t choose(std::string_view text, Choices& choices) const {
    if (const std::size_t found = choices.values.find(text); found != kNotFound) {
      choices.any_known = choices.any_known || !text.empty();
      return found;
    }
    if (is_missing(text, choices.column)) return choices.values.values()[0].empty() ? 0 : kNotFound;
    ++choices.unseen_cells;
    if (choices.unseen.size() < kMaxCategories) choices.unseen.emplace(text);
    return choices.pooled ? choices.values.size() - 1 : kNotFound;
  }

  void read_category(std::string_view text, std::size_t first, Choices& choices) {
    const std::size_t found = choose(text, choices);
    if (choices.values.size() == 2) {
      put(first, found != kNotFound ? static_cast<float>(found) : kMissing);
    } else if (found != kNotFound) {
      put(first + found, 1);
    }
  }

  void read_target(std::string_view text, const Target& target, Choices& choices,
                   std::span<Label> labels) const {
    const bool tags = target.kind == TargetKind::kTags;
    const bool no_tags = tags && text.empty() && !blank_is_unknown_;
    if (!no_tags && choices.values.find(text) == kNotFound) {
      if (text.empty() || is_missing(text, choices.column)) return;
      if (target.kind == TargetKind::kTwoValued)
        fail({text, choices.column}, "is not one of that label's classes, " + cite_some(target.classes));
    }
    if (!tags) {
      target.set_class(static_cast<int>(std::min(choose(text, choices), target.classes.size())), labels);
      return;
    }
    std::fill(labels.begin(), labels.end(), 0);
    for (const std::string_view tag : split_tags(text, splits_at_spaces(target.marks))) {
      if (const std::size_t found = choose(tag, choices); found != kNotFound) labels[found] = 1;
    }
  }

  void report_unseen(const Choices& choices, Notes& notes) const {
    if (choices.unseen.empty()) return;
    const std::string column = name_of(choices.column);
    const std::string unseen = cite_some({choices.unseen.begin(), choices.unseen.end()});
    // One new city is to be expected; a column of nothing else is written in another way.
    const bool one_newcomer = choices.unseen_cells == 1 && choices.values.size() > 2;
    const bool all_rare = choices.pooled && choices.unseen_cells < kFewestNamedRows * choices.unseen.size();
    if (!choices.any_known && !one_newcomer && !all_rare && !source_.sparse) {
      source_.file.fail("no value of column " + column + " is known: it has " + unseen +
                        ", but training had " + cite_some(choices.values.values()));
    }
    if (choices.pooled) {
      notes.push_back(warning("Column " + column + " has values that fewer than " +
                              std::to_string(kFewestNamedRows) +
                              " training rows have, which count as one unnamed category: " + unseen + "."));
      return;
    }
    const Binding& binding = bindings_[choices.column];
    const char* fate = "count as missing";
    if (binding.role == Role::kTarget) {
      fate = result_.schema.targets[binding.item].kind == TargetKind::kTags ? "are left out"
                                                                            : "no answer can match";
    }
    notes.push_back(warning("Column " + column + " has values that training never saw, which " + fate + ": " +
                            unseen + "."));
  }

  bool is_missing(std::string_view text, std::size_t column) const {
    // Training has had its say on which words are values, so NA is missing wherever it is not one of them.
    const bool usual = source_.format == TableFormat::kCsv && means_missing(text);
    return usual || source_.is_missing(text, column) ||
           is_missing_word(text, result_.schema.missing, decimal_);
  }

  std::string name_of(std::size_t column) const { return cite(source_.columns[column].name); }

  [[noreturn]] void fail(const Cell& cell, const std::string& cause) const {
    const bool maybe_names = !source_.named && row_ == 0;
    const std::string hint =
        " (if this line is not data, see " + option("header") + " and " + option("skip") + ")";
    source_.file.fail(place_, cite(cell.text) + " in column " + name_of(cell.column) + " " + cause +
                                  (maybe_names ? hint : ""));
  }

  const TableSource& source_;
  Dataset result_;
  char decimal_;
  bool blank_is_unknown_;
  std::vector<Binding> bindings_;
  std::vector<Choices> choices_;
  std::vector<std::size_t> never_silent_;  // sparse: columns that mean something even when left out
  std::size_t always_stored_ = 0;          // the features among them
  std::vector<std::size_t> last_written_;  // sparse: for each column, the last row (from 1) that had it

  std::size_t row_ = 0;
  const char* place_ = nullptr;
  float* dense_row_ = nullptr;
  std::vector<std::pair<std::uint32_t, float>> entries_;
};

}  // namespace

Dataset encode(const TableSource& source, Schema schema, const Placement& placement, Notes& notes) {
  return Encoder(source, std::move(schema), placement).run(notes);
}

LabelMatrix class_labels(std::span<const std::string> answers, const Target& target) {
  Vocabulary classes(target.classes, '.');
  LabelMatrix labels(answers.size(), target.width(), kUnknown);
  for (std::size_t row = 0; row < answers.size(); ++row) {
    if (answers[row].empty()) continue;
    const std::size_t found = std::min(classes.find(answers[row]), classes.size());
    if (found == classes.size() && target.kind != TargetKind::kClasses)
      throw Error(cite(answers[row]) + " is not one of the classes " + cite_some(target.classes));
    target.set_class(static_cast<int>(found), labels.row(row));
  }
  return labels;
}

}  // namespace arcut
