// A target is a column to predict. Learning sees it as one or more 0/1 labels.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "arcut/fields.hpp"
#include "arcut/label.hpp"

namespace arcut {

// What a target's column holds.
enum class TargetKind : std::uint8_t {
  kTwoValued,  // one label, which is 1 for the second class
  kClasses,    // a label for each class, and exactly one of them is 1
  kTags,       // a label for each tag, and any number of them are 1
};

constexpr std::array<std::string_view, 3> names_of(TargetKind /*kind*/) {
  return {"two-valued", "classes", "tags"};
}

// The text around and between the tags of a cell: "['", "', '" and "']" for ['a', 'b'].
struct ListMarks {
  std::string before;
  std::string between = ";";
  std::string after;

  bool operator==(const ListMarks&) const = default;

  ARCUT_FIELDS(before, between, after)
};

// A column to predict, with the names of its classes or tags.
struct Target {
  std::string name;
  TargetKind kind = TargetKind::kTwoValued;
  std::vector<std::string> classes = {"0", "1"};  // or the tags, as the user spells them
  ListMarks marks;                                // of tags

  bool operator==(const Target&) const = default;

  // The number of its labels.
  std::size_t width() const { return kind == TargetKind::kTwoValued ? 1 : classes.size(); }

  // The class that its labels stand for: kUnknown if they are blank, and classes.size() for none of them.
  int class_of(std::span<const Label> labels) const;
  // The inverse of `class_of`: writes the labels that stand for a class.
  void set_class(int found, std::span<Label> labels) const;

  ARCUT_FIELDS(name, kind, classes, marks)
};

// The number of labels of all targets, which stand side by side in the targets' order.
std::size_t label_count(std::span<const Target> targets);

// A name for each label: a two-valued target's own name, or else COLUMN=VALUE. A sole target's tags, and its
// classes that are words, have no column in front.
std::vector<std::string> label_names(std::span<const Target> targets);

// The same labels, with each tag as a two-valued target of its own.
std::vector<Target> with_tags_apart(std::span<const Target> targets);

// Calls visit(target, the index of its first label) for each target.
template <class Visit>
void for_each_target(std::span<const Target> targets, const Visit& visit) {
  std::size_t first = 0;
  for (const Target& target : targets) {
    visit(target, first);
    first += target.width();
  }
}

}  // namespace arcut
