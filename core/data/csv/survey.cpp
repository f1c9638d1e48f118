#include "data/csv/survey.hpp"

#include <algorithm>

#include "data/numbers.hpp"
#include "data/tags.hpp"
#include "data/words.hpp"

namespace arcut {
namespace {

// -12 or -12.5, without working out the value.
std::optional<Shape> plain_shape(std::string_view cell) {
  if (cell.empty()) return std::nullopt;
  const char* first = cell.data() + static_cast<std::size_t>(cell[0] == '-');
  const char* mark = std::find_if_not(first, end_of(cell), is_digit);
  if (mark == first) return std::nullopt;
  if (mark == end_of(cell)) return Shape::kWhole;
  const std::string_view fraction = between(mark + 1, end_of(cell));
  if ((*mark != '.' && *mark != ',') || !std::all_of(fraction.begin(), fraction.end(), is_digit))
    return std::nullopt;
  const bool maybe_thousands = fraction.size() == 3 && mark - first <= 3 && *first != '0';
  if (*mark == '.') return maybe_thousands ? Shape::kEitherPoint : Shape::kPoint;
  return maybe_thousands ? Shape::kEitherComma : Shape::kComma;
}

}  // namespace

Shape shape_of(std::string_view cell) {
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

std::optional<std::string> shared_unit(const Vocabulary& values, char decimal) {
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

void ColumnSurvey::remember(std::string_view cell, Shape shape) {
  if (!seen_) seen_ = std::make_unique<Seen>();
  seen_->spellings.add(cell);
  seen_->tallies.push_back({shape, 1});
  too_many_ = seen_->tallies.size() > (count(Shape::kWord) > 0 ? kMostGuessedCategories : 2);
  if (too_many_) seen_.reset();
}

std::size_t ColumnSurvey::numbers() const {
  return count(Shape::kWhole) + count(Shape::kPoint) + count(Shape::kComma) + count(Shape::kEitherPoint) +
         count(Shape::kEitherComma);
}

// Numbers under the other decimal mark count too: they may be lists such as 1,2.
std::size_t ColumnSurvey::words(char decimal) const {
  return count(Shape::kWord) + count(Shape::kDate) + count(decimal == '.' ? Shape::kComma : Shape::kPoint);
}

std::optional<Vocabulary> ColumnSurvey::values(char decimal) const {
  if (!seen_) return std::nullopt;
  Vocabulary found(decimal);
  for (std::size_t s = 0; s < seen_->tallies.size(); ++s)
    found.count(seen_->spellings[s], seen_->tallies[s].cells);
  return found;
}

std::optional<ColumnKind> ColumnSurvey::kind_by_shapes(char decimal) const {
  if (!seen_ && !too_many_) return ColumnKind::kEmpty;
  if (words(decimal) == 0 && numbers() > 0) return ColumnKind::kNumber;
  if (count(Shape::kDate) > numbers() + count(Shape::kWord)) return ColumnKind::kDate;
  return std::nullopt;
}

ColumnKind ColumnSurvey::kind_by_values(const Vocabulary& values, char decimal) const {
  constexpr std::size_t kFew = 12;
  const std::size_t word_cells = count(Shape::kWord) + count(Shape::kDate);
  const std::size_t cells = numbers() + word_cells + count(Shape::kNoNumber);
  const std::vector<std::string>& texts = values.values();
  if (words(decimal) * 5 >= cells && holds_lists(values)) return ColumnKind::kTags;

  // Numbers with stray words stay numbers, so that encoding reports the word. But 2, 4, "more" is a scale.
  const bool scale = values.size() <= std::min(kFew, cells / 2) && word_cells >= 3 && word_cells * 5 >= cells;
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

}  // namespace arcut
