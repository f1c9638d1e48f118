// What the words in a table mean, and when two spellings are the same word.
#pragma once

#include <algorithm>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "arcut/label.hpp"

namespace arcut {

inline bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

// Equal for names that differ only in letter case or width, in spaces and underscores,
// or in how an accent is stored.
std::string name_key(std::string_view name);

// As name_key, but a closing full stop is dropped, and 1, +1 and 1.0 are equal. Codes of one or two
// letters keep their case: Aa is not AA.
std::string value_key(std::string_view value, char decimal);

// 1 for yes, true, 1 and the like; 0 for no, false, 0, -1 and the like; else kUnknown.
Label truth_of(std::string_view value, char decimal);

// The same for only the words that can mean nothing else, and so may stand for each other: absent is not no.
Label plain_truth_of(std::string_view value, char decimal);

// Blank, ?, NA and the like.
bool means_missing(std::string_view cell);

// Those of them that are also ordinary values: NA is North America.
bool may_mean_missing(std::string_view cell);

// One of the user's own words. A number matches in any spelling: -999.0 is -999.
bool is_missing_word(std::string_view cell, const std::vector<std::string>& words, char decimal);

// A dash, a dot or "none": missing among numbers, but a value among words.
bool means_no_number(std::string_view cell);

bool looks_like_date(std::string_view cell);
bool names_an_id(std::string_view column_name);
bool names_a_date(std::string_view column_name);

// Whether a spreadsheet would take the cell for a formula.
bool starts_formula(std::string_view cell);

}  // namespace arcut
