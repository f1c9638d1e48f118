// Decides what the columns that the user calls labels hold: two values, classes or tags.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "arcut/data/encode.hpp"
#include "arcut/error.hpp"
#include "base/wording.hpp"
#include "data/encode/encoder.hpp"
#include "data/numbers.hpp"
#include "data/tags.hpp"
#include "data/words.hpp"

namespace arcut {
namespace {

std::size_t cells_of(const Vocabulary& values) {
  return std::accumulate(values.counts().begin(), values.counts().end(), std::size_t{0});
}

// A column of nothing but yes, or nothing but no, still has both classes.
Target target_of(std::string name, const Vocabulary& classes, char decimal) {
  Target target{std::move(name), classes.size() > 2 ? TargetKind::kClasses : TargetKind::kTwoValued};
  if (classes.size() > 1) {
    target.classes = classes.sorted();
    for (std::string& value : target.classes) {
      const std::string_view bare = unwrapped(value, "''");
      if (parse_plain<double>(bare)) value = std::string(bare);
    }
    return target;
  }
  const std::string& only = classes.values().front();
  const Label truth = truth_of(only, decimal);
  if (truth == kUnknown)
    throw Error("the labels " + cite(target.name) + " have only one class, " + cite(only));
  target.classes[truth] = only;
  return target;
}

class TargetFitter {
 public:
  TargetFitter(const TableSource& source, std::size_t column, Notes& notes)
      : source_(source), column_(column), name_(cite(source.columns[column].name)), notes_(notes) {}

  Target tags(const Vocabulary& cells) const {
    const ListMarks marks = list_marks(cells);
    Vocabulary tags(source_.decimal);
    for (std::size_t v = 0; v < cells.size(); ++v) {
      std::vector<std::string_view> items = split_tags(cells.values()[v], splits_at_spaces(marks));
      for (const std::string_view tag : items) tags.count(tag, cells.counts()[v]);
      refuse_flags(cells.values()[v], std::move(items));
    }
    if (tags.size() == 0) source_.file.fail("label column " + name_ + " has no tags");
    return {source_.columns[column_].name, TargetKind::kTags,
            distinct_values(source_, column_, tags, notes_).sorted(), marks};
  }

  Target classes(const Vocabulary& cells, bool checked, bool sole) const {
    source_.file.check_limit(nullptr, cells.size(), kMaxCategories, "classes in label column " + name_);
    const Vocabulary classes = distinct_values(source_, column_, cells, notes_);
    if (checked && classes.size() > 2) {
      if (source_.format != TableFormat::kLibsvm) refuse_slip(classes, sole);
      refuse_dash(classes);
      refuse_measurements(classes);
    }
    if (const auto word = source_.doubted.find(column_); word != source_.doubted.end()) {
      notes_.push_back(warning(cite(word->second) + " in label column " + name_ + " counts as unknown; " +
                               option("literal", word->second) + " makes it a class."));
    }
    try {
      return target_of(source_.columns[column_].name, classes, source_.decimal);
    } catch (const Error& error) {
      source_.file.fail(error.what());
    }
  }

 private:
  // [0, 1, 0] does not list the tags 0 and 1.
  void refuse_flags(const std::string& cell, std::vector<std::string_view> items) const {
    const auto is_flag = [&](std::string_view item) { return plain_truth_of(item, '.') != kUnknown; };
    if (items.size() < 2 || !std::all_of(items.begin(), items.end(), is_flag)) return;
    std::sort(items.begin(), items.end());
    if (std::adjacent_find(items.begin(), items.end()) == items.end()) return;
    source_.fail_at_value(column_, cell,
                          cite(cell) + " in label column " + name_ +
                              " is a list of flags, not of tags; give each flag a column, or list the tags");
  }

  // A typing slip in a yes-or-no column must not turn it into three classes.
  void refuse_slip(const Vocabulary& classes, bool sole) const {
    const std::vector<std::size_t>& counts = classes.counts();
    std::vector<std::size_t> order = indices_below(classes.size());
    std::stable_sort(order.begin(), order.end(),
                     [&](std::size_t a, std::size_t b) { return counts[a] > counts[b]; });
    const auto truth = [&](std::size_t v) { return truth_of(classes.values()[v], source_.decimal); };
    if (truth(order[0]) == kUnknown || truth(order[1]) == kUnknown || truth(order[0]) == truth(order[1]))
      return;
    const std::size_t others = cells_of(classes) - counts[order[0]] - counts[order[1]];
    if (sole && others > 1 + cells_of(classes) / 100) return;
    const auto stray =
        std::find_if(order.begin() + 2, order.end(), [&](std::size_t v) { return truth(v) == kUnknown; });
    const std::string& word = classes.values()[stray == order.end() ? order[2] : *stray];
    source_.fail_at_value(column_, word,
                          "label column " + name_ + " holds " +
                              cite_some({classes.values()[order[0]], classes.values()[order[1]]}) +
                              ", but here " + cite(word) + "; correct it, or " + unknown_or_class());
  }

  // Beside two or more classes a dash may be one more class, a no, or a blank.
  void refuse_dash(const Vocabulary& classes) const {
    const std::vector<std::string>& names = classes.values();
    if (std::find(names.begin(), names.end(), "+") != names.end()) return;
    for (const std::string& name : names) {
      if (!means_no_number(name) || name_key(name) == "none") continue;
      source_.fail_at_value(column_, name,
                            cite(name) + " in label column " + name_ + " is unclear; " + unknown_or_class());
    }
  }

  void refuse_measurements(const Vocabulary& classes) const {
    constexpr std::size_t kFew = 20;
    const auto is_fraction = [&](const std::string& text) {
      const double number = parse_formatted(text, source_.decimal).value_or(0);
      return number != std::floor(number);
    };
    const bool seldom_repeat = classes.size() * 2 > cells_of(classes);
    const bool fractions = std::any_of(classes.values().begin(), classes.values().end(), is_fraction);
    // With one labelled row a class, classes do not repeat either; but then most rows are blank.
    const bool few_labels = cells_of(classes) * 2 < source_.rows;
    const bool measured = fractions && source_.columns[column_].kind == ColumnKind::kNumber;
    if (classes.size() <= kFew || few_labels || !(seldom_repeat || measured)) return;
    source_.file.fail(
        "label column " + name_ + " has " + std::to_string(classes.size()) +
        " different values, so it holds measurements or names, not classes; if it does, say so with " +
        option("categories") + ", or with " + option("tags") + " for lists");
  }

  static std::string unknown_or_class() {
    return "make it unknown with " + option("missing") + ", or keep the column's classes with " +
           option("categories");
  }

  const TableSource& source_;
  std::size_t column_;
  std::string name_;
  Notes& notes_;
};

bool is_tick(const Vocabulary& cells) {
  return cells.size() == 1 && is_one_of(cells.values()[0], {"x", "X", "*", "✓", "✔"});
}

bool lists_tags(const TableSource& source, const TargetColumn& wanted, const Vocabulary& cells) {
  if (wanted.holds_tags) return *wanted.holds_tags;
  if (source.format == TableFormat::kLibsvm) return source.columns[wanted.column].kind == ColumnKind::kTags;
  return !source.declares(wanted.column) && holds_lists(cells);
}

// Makes each named class the one that counts as 1, in every two-valued target that has it.
void set_positive(std::span<Target> targets, const std::vector<std::string>& positive) {
  for (const std::string& name : positive) {
    bool used = false;
    for (Target& target : targets) {
      if (target.kind != TargetKind::kTwoValued) continue;
      const std::size_t found = Vocabulary(target.classes, '.').find(name);
      if (found == 0) std::swap(target.classes[0], target.classes[1]);
      used = used || found != kNotFound;
    }
    if (used) continue;
    throw Error(option("positive") + " names " + cite(name) + ", which is no class of a two-valued label; " +
                cite(targets[0].name) + " has " + cite_some(targets[0].classes));
  }
}

void describe_targets(const std::vector<Target>& targets, Notes& notes) {
  std::vector<std::string> positives;
  for (const Target& target : targets) {
    const std::string column = "Column " + cite(target.name);
    if (target.kind == TargetKind::kClasses) {
      notes.emplace_back(column + " holds one class a row: " + cite_some(target.classes) + ".");
    } else if (target.kind == TargetKind::kTags) {
      notes.emplace_back(column + " lists tags: " + cite_some(target.classes) + ".");
    } else if (plain_truth_of(target.classes[1], '.') != 1) {
      positives.push_back(target.name + "=" + target.classes[1]);
    }
  }
  if (positives.empty()) return;
  notes.emplace_back("These classes count as 1 (see " + option("positive") + "): " + cite_some(positives) +
                     ".");
}

}  // namespace

Vocabulary distinct_values(const TableSource& source, std::size_t column, const Vocabulary& values,
                           Notes& notes) {
  if (source.declares(column)) return values;
  Vocabulary merged = values.merged(source.options.literal);
  std::vector<std::string> others;
  for (const std::string& value : values.values()) {
    const bool is_word = !parse_formatted(value, source.decimal);
    if (is_word && merged.values()[merged.find(value)] != value) others.push_back(value);
  }
  if (others.empty()) return merged;
  notes.push_back(warning("In column " + cite(source.columns[column].name) +
                          ", these were taken as other spellings of a value: " + cite_some(others) + "; " +
                          option("literal") + " keeps a word apart."));
  return merged;
}

std::vector<Target> fit_targets(const TableSource& source, std::span<const TargetColumn> columns,
                                const std::vector<std::string>& positive, bool filling, Notes& notes) {
  source.file.check_limit(nullptr, columns.size(), kMaxLabels, "labels");
  std::vector<std::size_t> places;
  for (const TargetColumn& wanted : columns) places.push_back(wanted.column);
  // Lists of tags come in far more combinations than there are labels.
  const std::vector<Vocabulary> found = source.count_values(places, kMaxRows);

  std::vector<Target> targets;
  std::vector<std::string> only_yes;
  for (std::size_t k = 0; k < columns.size(); ++k) {
    const Column& column = source.columns[places[k]];
    const Vocabulary& cells = found[k];
    if (cells.size() == 0)
      source.file.fail("label column " + cite(column.name) + " has no values to learn from");
    const TargetFitter fitter(source, places[k], notes);
    if (lists_tags(source, columns[k], cells)) {
      targets.push_back(fitter.tags(cells));
    } else if (!filling && is_tick(cells)) {
      targets.push_back({column.name, TargetKind::kTwoValued, {"", cells.values()[0]}});
    } else {
      const bool checked = !source.declares(places[k]) && !columns[k].holds_tags.has_value();
      targets.push_back(fitter.classes(cells, checked, columns.size() == 1));
      const bool yes = cells.size() == 1 && truth_of(cells.values()[0], source.decimal) == 1;
      if (yes && column.missing > 0 && !filling) only_yes.push_back(column.name);
    }
  }
  source.file.check_limit(nullptr, label_count(targets), kMaxLabels, "labels");
  const std::string fact = "the label columns " + cite_some(only_yes) + " hold only yes and blanks";
  if (only_yes.size() == targets.size())
    source.file.fail(fact + ", and a blank means unknown; write 0 where the answer is no");
  if (!only_yes.empty())
    notes.push_back(
        warning("A blank label means unknown, and " + fact + ", so they will always be predicted 1."));
  set_positive(targets, positive);
  describe_targets(targets, notes);
  return targets;
}

Target class_target(std::span<const std::string> answers, const std::vector<std::string>& positive) {
  Vocabulary classes;
  for (const std::string& answer : answers) {
    if (!answer.empty()) classes.count(answer);
  }
  if (classes.size() == 0) throw Error("there is nothing to learn: no row has a label");
  if (classes.size() > kMaxCategories)
    throw Error("too many classes: the limit is " + std::to_string(kMaxCategories));
  Target target = target_of("y", classes, '.');
  set_positive({&target, 1}, positive);
  return target;
}

}  // namespace arcut
