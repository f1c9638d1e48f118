// Works out what a CSV column holds from all of its cells.
#pragma once

#include <array>
#include <cstdint>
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
  void add(std::string_view cell, Shape shape) {
    ++shapes_[static_cast<std::size_t>(shape)];
    if (distinct_ <= 2 && shape != Shape::kMissing) track(cell);
  }

  std::size_t count(Shape shape) const { return shapes_[static_cast<std::size_t>(shape)]; }
  std::size_t numbers() const;

  // The values, if there are at most two spellings in all.
  std::optional<Vocabulary> few_values(char decimal) const;

  // The kind, where the shapes settle it; otherwise kind_by_values does.
  std::optional<ColumnKind> kind_by_shapes(char decimal) const;
  ColumnKind kind_by_values(const Vocabulary& values, char decimal) const;

 private:
  void track(std::string_view cell);
  std::size_t words(char decimal) const;

  std::array<std::uint32_t, static_cast<std::size_t>(Shape::kWord) + 1> shapes_{};
  std::uint32_t distinct_ = 0;
  std::array<std::uint32_t, 2> counts_{};
  std::array<std::string, 2> spellings_;
};

// A column with more values than this is not taken for categories unless the user says so.
inline constexpr std::size_t kMostGuessedCategories = 500;

}  // namespace arcut
