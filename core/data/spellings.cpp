#include "data/spellings.hpp"

#include <algorithm>
#include <bit>

namespace arcut {

void Spellings::add(std::string_view text) {
  texts_.emplace_back(text);
  // A few words are looked up very often, and each collision among them is a mispredicted branch.
  const std::size_t wanted = size() <= 2 ? 8 : std::max(2 * size(), std::min<std::size_t>(16 * size(), 256));
  if (wanted <= slots_.size()) {
    place(size() - 1);
    return;
  }
  slots_.assign(std::bit_ceil(wanted), {});
  for (std::size_t number = 0; number < size(); ++number) place(number);
}

void Spellings::place(std::size_t number) {
  const Print print = print_of(texts_[number]);
  std::size_t at = first_slot(print);
  while (slots_[at].number != kFree) at = (at + 1) & (slots_.size() - 1);
  slots_[at] = {print, static_cast<std::uint32_t>(number)};
}

}  // namespace arcut
