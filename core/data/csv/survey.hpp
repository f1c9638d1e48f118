// Works out what a CSV column holds from all of its cells.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "arcut/data/table.hpp"
#include "data/vocabulary.hpp"

namespace arcut {

enum class Shape : std::uint8_t {
  kMissing,
  kNoNumber,     // a dash or the like
  kWhole,        // the same number under either decimal mark
  kPoint,        // a number only if the mark is a point: 1.5
  kComma,        // only if it is a comma: 1,5
  kEitherPoint,  // 1.234
  kEitherComma,  // 1,234
  kDate,
  kWord,
};

Shape shape_of(std::string_view cell);

class ColumnSurvey {
 public:
  Shape add(std::string_view cell) {
    const std::size_t spelling = seen_ ? seen_->spellings.find(cell) : kNotFound;
    if (spelling != kNotFound) {
      Tally& tally = seen_->tallies[spelling];
      ++tally.cells;
      add_shape(tally.shape);
      return tally.shape;
    }
    const Shape shape = shape_of(cell);
    add_shape(shape);
    if (!too_many_ && shape != Shape::kMissing) remember(cell, shape);
    return shape;
  }

  void add_shape(Shape shape) { ++shapes_[static_cast<std::size_t>(shape)]; }

  std::size_t count(Shape shape) const { return shapes_[static_cast<std::size_t>(shape)]; }
  std::size_t numbers() const;

  // The values, if there were few enough to remember: two numbers, or as many words as may be categories.
  std::optional<Vocabulary> values(char decimal) const;

  // The kind, where the shapes settle it; otherwise kind_by_values does.
  std::optional<ColumnKind> kind_by_shapes(char decimal) const;
  ColumnKind kind_by_values(const Vocabulary& values, char decimal) const;

 private:
  struct Tally {
    Shape shape = Shape::kMissing;
    std::size_t cells = 0;
  };

  struct Seen {
    Spellings spellings;
    std::vector<Tally> tallies;
  };

  void remember(std::string_view cell, Shape shape);
  std::size_t words(char decimal) const;

  std::array<std::uint32_t, static_cast<std::size_t>(Shape::kWord) + 1> shapes_{};
  bool too_many_ = false;
  std::unique_ptr<Seen> seen_;
};

// The unit, if every value is a number and then that same unit, as in 80.5 kg.
std::optional<std::string> shared_unit(const Vocabulary& values, char decimal);

// A column with more values than this is not taken for categories unless the user says so.
inline constexpr std::size_t kMostGuessedCategories = 500;

}  // namespace arcut
