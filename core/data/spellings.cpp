#include "data/spellings.hpp"

#include <algorithm>

namespace arcut {

void Spellings::add(std::string_view text) {
  texts_.emplace_back(text);
  if (size() * 2 <= slots_.size()) {
    place(size() - 1);
    return;
  }
  slots_.assign(std::max<std::size_t>(8, slots_.size() * 2), {});
  for (std::size_t number = 0; number < size(); ++number) place(number);
}

void Spellings::place(std::size_t number) {
  const Print print = print_of(texts_[number]);
  std::size_t at = first_slot(print);
  while (slots_[at].number != kFree) at = (at + 1) & (slots_.size() - 1);
  slots_[at] = {print, static_cast<std::uint32_t>(number)};
}

}  // namespace arcut
