#include "tasks/fill/question.hpp"

#include <algorithm>

#include "arcut/error.hpp"
#include "arcut/limits.hpp"
#include "base/wording.hpp"

namespace arcut::filling {

std::vector<std::size_t> Question::class_counts() const {
  std::vector<std::size_t> counts(classes());
  for (const int given : known) {
    if (given != kUnknown) ++counts[given];
  }
  return counts;
}

int Question::commonest_class() const {
  const std::vector<std::size_t> counts = class_counts();
  return static_cast<int>(std::max_element(counts.begin(), counts.end()) - counts.begin());
}

void Question::validate(std::size_t rows) const {
  const std::string column = "the column " + cite(target.name);
  if (known.size() != rows) throw Error(column + " needs a class or a blank for each row");
  if (classes() > kMaxFillClasses || std::uint64_t{rows} * classes() > kMaxFillCells) {
    throw Error(column + " has " + std::to_string(classes()) + " classes in " + counted(rows, "row") +
                "; the limits are " + std::to_string(kMaxFillClasses) + " classes, and " +
                std::to_string(kMaxFillCells) + " rows times classes");
  }
  validate_classes(target, known);
  const std::vector<std::size_t> counts = class_counts();
  const auto seen = std::count_if(counts.begin(), counts.end(), [](std::size_t count) { return count > 0; });
  // Every labelled row may have the same tag.
  if (seen < (is_tag ? 1 : 2)) throw Error(column + " needs labelled rows of at least two classes");
}

std::vector<Question> questions_of(const Dataset& data) {
  const std::vector<ClassNumbers> known = classes_of(data.schema.targets, data.labels);
  std::vector<Question> questions;
  for (const Target& target : data.schema.targets) {
    if (target.kind == TargetKind::kTags) {
      for (const std::string& tag : target.classes)
        questions.push_back({{tag}, known[questions.size()], /*is_tag=*/true});
    } else {
      questions.push_back({target_with_classes(target.name, target.classes), known[questions.size()]});
    }
  }
  return questions;
}

}  // namespace arcut::filling
