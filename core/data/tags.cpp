#include "data/tags.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "data/numbers.hpp"

namespace arcut {
namespace {

// What the brackets of a list hold, or the cell itself.
std::string_view inside_brackets(std::string_view cell) {
  for (const std::string_view maker : {"set(", "frozenset(", "c(", "list("}) {
    if (cell.starts_with(maker) && cell.ends_with(')')) cell.remove_prefix(maker.size() - 1);
  }
  if (cell == "character(0)") return {};
  return unwrapped(unwrapped(unwrapped(cell, "()"), "[]"), "{}");
}

// The length of the quoted item that starts the text, with its quotes; 0 if there is none.
std::size_t quoted_length(std::string_view text) {
  if (text[0] != '\'' && text[0] != '"') return 0;
  const std::size_t close = text.find(text[0], 1);
  if (close == std::string_view::npos) return 0;
  const bool ends_item = close + 1 == text.size() || text.find_first_of(",;| \r\n", close) == close + 1;
  return ends_item ? close + 1 : 0;
}

// (0,10] and [0,10), as R and pandas name their bins.
bool is_interval(std::string_view cell) {
  return (cell.starts_with('(') && cell.ends_with(']')) || (cell.starts_with('[') && cell.ends_with(')'));
}

}  // namespace

std::vector<std::string_view> split_tags(std::string_view cell, bool at_spaces) {
  std::string_view rest = inside_brackets(cell);
  std::vector<std::string_view> tags;
  for (;;) {
    rest.remove_prefix(std::min(rest.size(), rest.find_first_not_of(",;|\r\n \t")));
    if (rest.empty()) return tags;
    const std::size_t quoted = quoted_length(rest);
    const std::size_t bare = std::min(rest.size(), rest.find_first_of(at_spaces ? ",;|\r\n \t" : ",;|\r\n"));
    const std::string_view tag = quoted > 0 ? rest.substr(1, quoted - 2) : trim(rest.substr(0, bare));
    if (!tag.empty()) tags.push_back(tag);
    rest.remove_prefix(quoted > 0 ? quoted : bare);
  }
}

ListMarks list_marks(const Vocabulary& cells) {
  for (const bool at_spaces : {false, true}) {
    std::string_view longest;
    std::vector<std::string_view> tags;
    for (const std::string& cell : cells.values()) {
      std::vector<std::string_view> items = split_tags(cell, at_spaces);
      const bool quoted = !items.empty() && quoted_length(trim(inside_brackets(cell))) > 0;
      if (items.size() <= tags.size() || (at_spaces && quoted)) continue;
      longest = cell;
      tags = std::move(items);
    }
    if (tags.size() < 2) continue;
    const std::string_view gap = between(end_of(tags[0]), tags[1].data());
    return {std::string(between(longest.data(), tags[0].data())), at_spaces ? " " : std::string(gap),
            std::string(between(end_of(tags.back()), end_of(longest)))};
  }
  return {};
}

bool holds_lists(const Vocabulary& cells) {
  const std::vector<std::string>& texts = cells.values();
  if (texts.empty() || std::any_of(texts.begin(), texts.end(), is_interval)) return false;
  const ListMarks marks = list_marks(cells);
  std::map<std::string_view, std::size_t> place_of;  // in the first cell that has the item
  std::set<std::string_view> alone;
  std::set<std::size_t> lengths;
  bool moves = false;  // some item comes in two places, as the France of "Paris, France" never does
  for (const std::string& cell : texts) {
    const std::vector<std::string_view> items = split_tags(cell, splits_at_spaces(marks));
    lengths.insert(items.size());
    if (items.size() == 1) alone.insert(items[0]);
    for (std::size_t place = 0; place < items.size(); ++place)
      moves |= place_of.emplace(items[place], place).first->second != place;
  }
  const std::size_t longest = *lengths.rbegin();
  const bool varied = lengths.size() > 1;

  const auto is_bracketed = [](std::string_view cell) { return inside_brackets(cell).size() < cell.size(); };
  if (std::all_of(texts.begin(), texts.end(), is_bracketed)) {
    return varied || moves || texts[0].find_first_of("'\"") != std::string::npos;
  }
  if (longest < 2) return false;
  // Names have spaces too, as "very good" has. Tags come in more combinations than there are words.
  if (splits_at_spaces(marks)) {
    const bool many_combinations = longest > 2 && varied && moves && texts.size() >= 2 * place_of.size();
    return texts.size() > place_of.size() && (alone.size() == place_of.size() || many_combinations);
  }
  // Names and numbers have commas, but no other separator.
  const auto is_number = [](std::string_view cell) {
    return parse_plain<double>(cell, ',') || parse_plain<double>(cell, '.');
  };
  if (marks.between == ", " || std::all_of(texts.begin(), texts.end(), is_number)) return moves;
  return varied || moves;
}

}  // namespace arcut
