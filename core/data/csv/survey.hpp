// Works out what a CSV column holds from all of its cells.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "arcut/data/table.hpp"
#include "data/numbers.hpp"
#include "data/tags.hpp"
#include "data/vocabulary.hpp"
#include "data/words.hpp"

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

// A column with more values than this is not taken for categories unless the user says so.
inline constexpr std::size_t kMostGuessedCategories = 500;

// -12 or -12.5, without working out the value.
inline std::optional<Shape> plain_shape(std::string_view cell) {
  if (cell.empty()) return std::nullopt;
  const auto past_digits = [&](const char* place) {
    while (place != end_of(cell) && is_digit(*place)) ++place;
    return place;
  };
  const char* first = cell.data() + static_cast<std::size_t>(cell[0] == '-');
  const char* mark = past_digits(first);
  if (mark == first) return std::nullopt;
  if (mark == end_of(cell)) return Shape::kWhole;
  if ((*mark != '.' && *mark != ',') || past_digits(mark + 1) != end_of(cell)) return std::nullopt;
  const bool maybe_thousands = end_of(cell) - mark == 4 && mark - first <= 3 && *first != '0';
  if (*mark == '.') return maybe_thousands ? Shape::kEitherPoint : Shape::kPoint;
  return maybe_thousands ? Shape::kEitherComma : Shape::kComma;
}

inline Shape shape_of(std::string_view cell) {
  if (const auto shape = plain_shape(cell)) return *shape;
  if (means_missing(cell)) return Shape::kMissing;
  if (means_no_number(cell)) return Shape::kNoNumber;
  if (std::none_of(cell.begin(), cell.end(), is_digit))
    return parse_plain<double>(cell) ? Shape::kWhole : Shape::kWord;
  const auto with_point = parse_formatted(cell, '.');
  const auto with_comma = parse_formatted(cell, ',');
  if (with_point && with_comma) {
    if (*with_point == *with_comma) return Shape::kWhole;
    return cell.find('.') != std::string_view::npos ? Shape::kEitherPoint : Shape::kEitherComma;
  }
  if (with_point || with_comma) return with_point ? Shape::kPoint : Shape::kComma;
  return looks_like_date(cell) ? Shape::kDate : Shape::kWord;
}

// The unit, if every value is a number and then that same unit, as in 80.5 kg.
inline std::optional<std::string> shared_unit(const Vocabulary& values, char decimal) {
  if (values.size() == 0) return std::nullopt;
  const std::string& first = values.values().front();
  const auto model = parse_quantity(first, decimal);
  const bool code = first.size() < first.find_last_of("0123456789") + 3;  // as 4B is
  if (!model || code) return std::nullopt;
  for (const std::string_view value : values.values()) {
    const auto quantity = parse_quantity(value, decimal);
    if (!quantity || quantity->unit != model->unit) return std::nullopt;
  }
  return std::string(model->unit);
}

class ColumnSurvey {
 public:
  Shape add(std::string_view cell) {
    const std::size_t spelling = spellings_.find(cell);
    const Shape shape = spelling != kNotFound ? tallies_[spelling].shape : shape_of(cell);
    add_shape(shape);
    if (spelling != kNotFound) {
      ++tallies_[spelling].cells;
    } else if (!too_many_ && shape != Shape::kMissing) {
      spellings_.add(cell);
      tallies_.push_back({shape, 1});
      too_many_ = tallies_.size() > (count(Shape::kWord) > 0 ? kMostGuessedCategories : 2);
      if (too_many_) spellings_ = {};
    }
    return shape;
  }

  void add_shape(Shape shape) { ++shapes_[static_cast<std::size_t>(shape)]; }
  std::size_t count(Shape shape) const { return shapes_[static_cast<std::size_t>(shape)]; }

  std::size_t numbers() const {
    return count(Shape::kWhole) + count(Shape::kPoint) + count(Shape::kComma) + count(Shape::kEitherPoint) +
           count(Shape::kEitherComma);
  }

  // The values, if there were few enough to remember: two numbers, or as many words as may be categories.
  std::optional<Vocabulary> values(char decimal) const {
    if (spellings_.size() == 0) return std::nullopt;
    Vocabulary found(decimal);
    for (std::size_t s = 0; s < tallies_.size(); ++s) found.count(spellings_[s], tallies_[s].cells);
    return found;
  }

  // The kind, where the shapes settle it; otherwise kind_by_values does.
  std::optional<ColumnKind> kind_by_shapes(char decimal) const {
    if (tallies_.empty()) return ColumnKind::kEmpty;
    if (words(decimal) == 0 && numbers() > 0) return ColumnKind::kNumber;
    if (count(Shape::kDate) > numbers() + count(Shape::kWord)) return ColumnKind::kDate;
    return std::nullopt;
  }

  ColumnKind kind_by_values(const Vocabulary& values, char decimal) const {
    constexpr std::size_t kFew = 12;
    const std::size_t word_cells = count(Shape::kWord) + count(Shape::kDate);
    const std::size_t cells = numbers() + word_cells + count(Shape::kNoNumber);
    const std::vector<std::string>& texts = values.values();
    if (words(decimal) * 5 >= cells && holds_lists(values)) return ColumnKind::kTags;

    // Numbers with stray words stay numbers, so that encoding reports the word. But 2, 4, "more" is a scale.
    const bool scale =
        values.size() <= std::min(kFew, cells / 2) && word_cells >= 3 && word_cells * 5 >= cells;
    const auto distinct_numbers = static_cast<std::size_t>(std::count_if(
        texts.begin(), texts.end(), [&](const std::string& text) { return parse_formatted(text, decimal); }));
    const bool few_words = distinct_numbers > 0 && values.size() - distinct_numbers <= 2;
    if (!scale && numbers() > 0 && (numbers() >= word_cells || few_words)) return ColumnKind::kNumber;

    const bool seldom_repeats =
        values.size() > kFew ? values.size() * 2 > cells : values.size() == cells && cells > 4;
    if (values.size() <= kMostGuessedCategories && !seldom_repeats) return ColumnKind::kCategory;
    const bool spaces = std::any_of(texts.begin(), texts.end(), [](const std::string& text) {
      return text.find(' ') != std::string::npos;
    });
    return spaces ? ColumnKind::kText : ColumnKind::kId;
  }

 private:
  struct Tally {
    Shape shape = Shape::kMissing;
    std::size_t cells = 0;
  };

  // Numbers under the other decimal mark count too: they may be lists such as 1,2.
  std::size_t words(char decimal) const {
    return count(Shape::kWord) + count(Shape::kDate) + count(decimal == '.' ? Shape::kComma : Shape::kPoint);
  }

  std::array<std::uint32_t, static_cast<std::size_t>(Shape::kWord) + 1> shapes_{};
  bool too_many_ = false;
  Spellings spellings_;
  std::vector<Tally> tallies_;  // for each spelling
};

}  // namespace arcut
