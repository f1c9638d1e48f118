#include "data/encode/fit_labels.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "arcut/limits.hpp"
#include "data/numbers.hpp"
#include "data/wording.hpp"
#include "data/words.hpp"

namespace arcut {
namespace {

std::size_t cells_of(const Vocabulary& values) {
  return std::accumulate(values.counts().begin(), values.counts().end(), std::size_t{0});
}

Vocabulary count_tags(const Vocabulary& cells, TagStyle style, char decimal) {
  Vocabulary tags(decimal);
  for (const std::string& cell : cells.values()) {
    for (const std::string_view tag : tags_in(cell, style)) tags.count(tag);
  }
  return tags;
}

// Beside two or more classes a dash may be one more class, a no, or a blank.
void refuse_dash(const TableSource& source, std::size_t column, const Vocabulary& values) {
  const std::vector<std::string>& classes = values.values();
  const bool signs = std::find(classes.begin(), classes.end(), "+") != classes.end();
  if (source.format != TableFormat::kCsv || classes.size() <= 2 || signs) return;
  for (const std::string& value : classes) {
    if (!means_no_number(value) || name_key(value) == "none") continue;
    source.fail_at_value(column, value,
                         cite(value) + " in label column " + cite(source.columns[column].name) +
                             " is unclear; use --missing if it means unknown, or write the class's name");
  }
}

class LabelFitter {
 public:
  LabelFitter(const TableSource& source, bool sole_column, Schema& schema, Placement& placement)
      : source_(source), sole_column_(sole_column), schema_(schema), placement_(placement) {}

  void fit(std::size_t column, const Vocabulary& values, Notes& notes) {
    const TagStyle style = style_of(column, values);
    if (style == TagStyle::kOneClass && (values.size() <= 2 || no_and_yes(values, source_.decimal))) {
      add({source_.columns[column].name, two_classes(column, values)}, column);
      return;
    }
    if (style == TagStyle::kOneClass) {
      refuse_stray_word(column, values);
      require_classes(source_, column, values);
    }
    const std::size_t count = add_tags(column, values, style);
    if (source_.format == TableFormat::kLibsvm) return;
    notes.push_back("Column " + name_of(column) + " gives " + counted(count, "label") +
                    (style == TagStyle::kOneClass ? ", one for each of its classes."
                                                  : ", one for each tag; a blank cell has no tags."));
  }

  void report(Notes& notes) const {
    if (!named_classes_.empty())
      notes.push_back("These classes are written 1: " + cite_some(named_classes_) + ".");
    if (only_yes_.empty()) return;
    const std::string fact = "the label columns " + cite_some(only_yes_) + " hold only yes and blanks";
    if (only_yes_.size() == schema_.labels.size()) {
      source_.file.fail(fact + ", and a blank means unknown; write 0 where the answer is no");
    }
    notes.push_back("A blank label means unknown, and " + fact + ", so they will always be predicted 1.");
  }

 private:
  std::string name_of(std::size_t column) const { return cite(source_.columns[column].name); }

  void add(Schema::Target target, std::size_t column) {
    source_.file.check_limit(nullptr, schema_.labels.size() + 1, kMaxLabels, "labels");
    placement_.labels.push_back(column);
    placement_.tagged.push_back(!target.tag_column.empty());
    schema_.labels.push_back(std::move(target));
  }

  TagStyle style_of(std::size_t column, const Vocabulary& values) const {
    const ColumnKind kind = source_.columns[column].kind;
    if (kind == ColumnKind::kTags) return TagStyle::kList;
    if (values.size() <= 2 || (source_.format == TableFormat::kArff && kind != ColumnKind::kText)) {
      return TagStyle::kOneClass;
    }
    const std::vector<std::string>& cells = values.values();
    const bool lists = std::any_of(cells.begin(), cells.end(), [](const std::string& cell) {
      return split_tags(cell).size() > 1 || cell.starts_with('[');
    });
    // 1,2 is a list if its items recur elsewhere, and otherwise a number.
    const bool numbers = kind == ColumnKind::kNumber && source_.decimal == ',';
    const TagStyle style = lists ? TagStyle::kList : TagStyle::kWords;
    if (lists && !numbers) return style;
    return count_tags(values, style, source_.decimal).size() < values.size() ? style : TagStyle::kOneClass;
  }

  std::array<std::string, 2> two_classes(std::size_t column, const Vocabulary& values) {
    const Column& described = source_.columns[column];
    if (const auto words = no_and_yes(values, source_.decimal)) {
      const bool only_yes = values.size() == 1 && truth_of(values.values()[0], source_.decimal) == 1;
      if (only_yes && described.missing > 0) only_yes_.push_back(described.name);
      return *words;
    }
    const std::vector<std::string> sorted = values.sorted();
    const std::string& yes = sorted.back();
    named_classes_.push_back(described.name + "=" + yes);
    if (sorted.size() == 2) return {sorted[0], yes};
    // A column of ticks has blanks for no.
    if (is_one_of(yes, {"x", "X", "*", "✓", "✔"})) return {"", yes};
    return {"not " + yes, yes};
  }

  // A typing slip in a yes-or-no column must not turn it into three classes.
  void refuse_stray_word(std::size_t column, const Vocabulary& values) const {
    if (source_.format == TableFormat::kArff && source_.columns[column].kind == ColumnKind::kCategory) return;
    std::vector<std::size_t> order(values.size());
    std::iota(order.begin(), order.end(), std::size_t{0});
    std::stable_sort(order.begin(), order.end(),
                     [&](std::size_t a, std::size_t b) { return values.counts()[a] > values.counts()[b]; });
    const std::vector<std::string> usual = {values.values()[order[0]], values.values()[order[1]]};
    const Label first = truth_of(usual[0], source_.decimal);
    const Label second = truth_of(usual[1], source_.decimal);
    if (first == kUnknown || second == kUnknown || first == second) return;
    const std::size_t others = cells_of(values) - values.counts()[order[0]] - values.counts()[order[1]];
    if (sole_column_ && others > 1 + cells_of(values) / 100) return;
    const auto stray = std::find_if(order.begin() + 2, order.end(), [&](std::size_t v) {
      return truth_of(values.values()[v], source_.decimal) == kUnknown;
    });
    const std::string& word = values.values()[stray == order.end() ? order[2] : *stray];
    source_.fail_at_value(column, word,
                          "label column " + name_of(column) + " holds " + cite_some(usual) + ", but here " +
                              cite(word) + "; correct it, or use --missing to count it as unknown");
  }

  std::size_t add_tags(std::size_t column, const Vocabulary& values, TagStyle style) {
    const std::string& name = source_.columns[column].name;
    const std::vector<std::string> tags =
        (style == TagStyle::kOneClass ? values : count_tags(values, style, source_.decimal)).sorted();
    if (tags.empty()) source_.file.fail("label column " + cite(name) + " has no tags");
    for (const std::string& tag : tags) {
      const bool bare = sole_column_ && (style != TagStyle::kOneClass || !parse_plain<double>(tag));
      add({.name = bare ? tag : std::string(name).append("=").append(tag),
           .tag_column = name,
           .tag = tag,
           .tag_style = style},
          column);
    }
    return tags.size();
  }

  const TableSource& source_;
  bool sole_column_;
  Schema& schema_;
  Placement& placement_;
  std::vector<std::string> named_classes_;
  std::vector<std::string> only_yes_;
};

}  // namespace

std::optional<std::array<std::string, 2>> no_and_yes(const Vocabulary& values, char decimal) {
  std::array<std::string, 2> words = {"0", "1"};
  std::array<std::optional<std::size_t>, 2> most;
  std::size_t numbers_for_no = 0;
  for (std::size_t v = 0; v < values.size(); ++v) {
    const std::string& value = values.values()[v];
    const Label truth = truth_of(value, decimal);
    if (truth == kUnknown) return std::nullopt;
    if (truth == 0 && parse_formatted(value, decimal)) ++numbers_for_no;
    const std::size_t side = truth == 1 ? 1 : 0;
    if (most[side] && *most[side] >= values.counts()[v]) continue;
    most[side] = values.counts()[v];
    words[side] = value;
  }
  // -1 beside 0 is a class of its own, and so are two words on one side with none on the other, as n and f.
  if (numbers_for_no > 1 || (values.size() > 1 && !(most[0] && most[1]))) return std::nullopt;
  return words;
}

std::vector<Vocabulary> count_classes(const TableSource& source, std::span<const std::size_t> columns,
                                      std::size_t most) {
  std::vector<Vocabulary> found = source.count_values(columns, most);
  for (std::size_t k = 0; k < columns.size(); ++k) {
    const std::string name = cite(source.columns[columns[k]].name);
    if (found[k].size() == 0) source.file.fail("label column " + name + " has no values to learn from");
    source.file.check_limit(nullptr, found[k].size(), most, "different values in label column " + name);
  }
  return found;
}

void require_classes(const TableSource& source, std::size_t column, const Vocabulary& values) {
  refuse_dash(source, column, values);
  constexpr std::size_t kFew = 20;
  const auto is_fraction = [&](const std::string& text) {
    const double number = parse_formatted(text, source.decimal).value_or(0);
    return number != std::floor(number);
  };
  const bool measurements = source.columns[column].kind == ColumnKind::kNumber &&
                            (values.size() * 2 > cells_of(values) ||
                             std::any_of(values.values().begin(), values.values().end(), is_fraction));
  // With one labelled row a class, classes do not repeat either; but then most rows are blank.
  const bool few_labels = cells_of(values) * 2 < source.rows;
  if (values.size() <= kFew || few_labels || (!measurements && values.size() < source.rows)) return;
  source.file.fail("label column " + cite(source.columns[column].name) + " has " +
                   std::to_string(values.size()) +
                   " different values, so it holds measurements or names, not classes");
}

void fit_labels(const TableSource& source, std::span<const std::size_t> columns, Schema& schema,
                Placement& placement, Notes& notes) {
  source.file.check_limit(nullptr, columns.size(), kMaxLabels, "labels");
  // Lists of tags come in far more combinations than there are labels.
  const std::vector<Vocabulary> values = count_classes(source, columns, kMaxRows);
  LabelFitter fitter(source, columns.size() == 1, schema, placement);
  for (std::size_t k = 0; k < columns.size(); ++k) fitter.fit(columns[k], values[k], notes);
  fitter.report(notes);
}

}  // namespace arcut
