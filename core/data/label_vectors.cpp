#include "arcut/data/label_vectors.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <unordered_map>

#include "arcut/error.hpp"
#include "arcut/limits.hpp"
#include "base/wording.hpp"
#include "data/numbers.hpp"
#include "data/words.hpp"

namespace arcut {
namespace {

bool is_upper(char c) {
  return c >= 'A' && c <= 'Z';
}

bool is_lower(char c) {
  return c >= 'a' && c <= 'z';
}

bool is_word_part(char c) {
  return is_upper(c) || is_lower(c) || is_digit(c) || static_cast<unsigned char>(c) >= 0x80;
}

// Splits at punctuation and in camelCase. The s of a possessive is no word.
std::vector<std::string> words_of(std::string_view name) {
  std::vector<std::string> words;
  for (std::size_t first = 0; first < name.size();) {
    std::size_t last = first;
    while (last < name.size() && is_word_part(name[last]) &&
           !(last > first && is_upper(name[last]) && is_lower(name[last - 1]))) {
      ++last;
    }
    const std::string_view word = name.substr(first, last - first);
    const bool possessive = word == "s" && first > 0 && name[first - 1] == '\'';
    if (!word.empty() && !possessive) words.push_back(name_key(word));
    first = std::max(last, first + 1);
  }
  return words;
}

// A first word that every label has, such as TAG, says nothing about any of them.
void drop_shared_prefix(std::vector<std::vector<std::string>>& names) {
  const auto shares = [&](const auto& words) { return words.size() > 1 && words[0] == names[0][0]; };
  while (names.size() > 1 && std::all_of(names.begin(), names.end(), shares)) {
    for (auto& words : names) words.erase(words.begin());
  }
}

std::string joined(const std::vector<std::string>& words) {
  std::string phrase;
  for (const std::string& word : words) phrase.append(phrase.empty() ? "" : " ").append(word);
  return phrase;
}

// word2vec's binary form starts with the same line of two counts as its text form.
std::string_view unless_binary(std::string_view text, std::string_view name) {
  std::string_view first = Lines(text).next().value_or("");
  const bool counts = parse_count(take_word(first)) && parse_count(take_word(first)) && trim(first).empty();
  const auto is_control = [](char c) { return static_cast<unsigned char>(c) < '\t'; };
  const std::string_view start = text.substr(0, 4096);
  if (!counts || std::none_of(start.begin(), start.end(), is_control)) return text;
  throw Error(std::string(name) + ": this is word2vec's binary form; save the vectors as text");
}

// Parses only the lines that are wanted: a file has hundreds of thousands.
class VectorFile {
 public:
  VectorFile(std::string_view text, std::string_view name) : file_(unless_binary(text, name), name) {}

  void want(const std::string& key) { wanted_.emplace(key, Entry{}); }
  std::size_t dimension() const { return dimension_; }
  const TextFile& file() const { return file_; }

  void read() {
    Lines lines(file_.text());
    std::optional<std::uint64_t> declared;
    std::uint64_t count = 0;
    std::string_view last;
    while (const auto line = lines.next()) {
      std::string_view rest = *line;
      const std::string_view word = take_word(rest);
      if (word.empty()) continue;
      if (dimension_ == 0 && (declared = read_first_line(word, rest))) continue;
      ++count;
      last = *line;
      keep(word, rest);
    }
    if (count == 0) file_.fail("there are no word vectors");
    if (declared && *declared != count) {
      file_.fail("the first line declares " + std::to_string(*declared) + " words, but there are " +
                 std::to_string(count));
    }
    take_word(last);
    parse_vector(last);  // a file cut short shows here
  }

  // Empty if the file lacks the word.
  const std::vector<float>& vector_of(const std::string& key) const { return wanted_.at(key).vector; }

 private:
  struct Entry {
    std::vector<float> vector;
    bool exact = false;
  };

  // word2vec starts with the counts of words and of dimensions; GloVe starts with a vector.
  std::optional<std::uint64_t> read_first_line(std::string_view word, std::string_view rest) {
    const auto words = parse_count(word);
    const auto declared = words ? parse_count(trim(rest)) : std::nullopt;
    std::uint64_t dimension = declared.value_or(0);
    while (!declared && !take_word(rest).empty()) ++dimension;
    if (dimension == 0) file_.fail(word.data(), "expected a word and then its numbers, with spaces between");
    file_.check_limit(word.data(), dimension, kMaxDimensions, "dimensions");
    dimension_ = static_cast<std::size_t>(dimension);
    return declared ? words : std::nullopt;
  }

  // The spelling in lower case wins; failing that, the first, as files list common words first.
  void keep(std::string_view word, std::string_view numbers) {
    const auto found = wanted_.find(name_key(word));
    if (found == wanted_.end()) return;
    Entry& entry = found->second;
    const bool exact = word == found->first;
    if (entry.exact || (!exact && !entry.vector.empty())) return;
    if (std::vector<float> vector = parse_vector(numbers); !vector.empty())
      entry = {std::move(vector), exact};
  }

  // Empty for an entry of several words, which some GloVe files have.
  std::vector<float> parse_vector(std::string_view numbers) const {
    std::vector<std::string_view> items;
    for (auto item = take_word(numbers); !item.empty(); item = take_word(numbers)) items.push_back(item);
    if (items.size() > dimension_ && !parse_plain<float>(items[0])) return {};
    if (items.size() != dimension_) {
      file_.fail(numbers.data(),
                 "expected " + counted(dimension_, "number") + ", but found " + std::to_string(items.size()));
    }
    std::vector<float> vector;
    for (const std::string_view item : items) {
      const auto value = parse_plain<float>(item);
      if (!value || !std::isfinite(*value)) file_.fail(item.data(), cite(item) + " is not a finite number");
      vector.push_back(*value);
    }
    return vector;
  }

  TextFile file_;
  std::unordered_map<std::string, Entry> wanted_;
  std::size_t dimension_ = 0;
};

// Returns false if the file has none of the words.
bool take_mean(const VectorFile& file, const std::vector<std::string>& words, std::span<float> mean) {
  std::vector<double> sum(mean.size());
  std::size_t found = 0;
  for (const std::string& word : words) {
    const std::vector<float>& vector = file.vector_of(word);
    found += vector.empty() ? 0 : 1;
    for (std::size_t d = 0; d < vector.size(); ++d) sum[d] += vector[d];
  }
  if (found == 0) return false;
  for (std::size_t d = 0; d < mean.size(); ++d)
    mean[d] = static_cast<float>(sum[d] / static_cast<double>(found));
  return true;
}

}  // namespace

LabelVectors read_label_vectors(std::string_view text, const std::vector<std::string>& labels,
                                std::string_view name) {
  std::vector<std::vector<std::string>> words(labels.size());
  std::transform(labels.begin(), labels.end(), words.begin(), words_of);
  drop_shared_prefix(words);

  VectorFile file(text, name);
  for (std::size_t l = 0; l < labels.size(); ++l) {
    file.want(name_key(labels[l]));
    file.want(joined(words[l]));
    for (const std::string& word : words[l]) file.want(word);
  }
  file.read();
  file.file().check_limit(nullptr, std::uint64_t{labels.size()} * file.dimension(), kMaxCells,
                          "vector values");

  LabelVectors result{
      Matrix<float>(labels.size(), file.dimension(), std::numeric_limits<float>::quiet_NaN())};
  for (std::size_t l = 0; l < labels.size(); ++l) {
    const std::span<float> row = result.vectors.row(l);
    const bool found = take_mean(file, {name_key(labels[l])}, row) ||
                       take_mean(file, {joined(words[l])}, row) || take_mean(file, words[l], row);
    if (!found) result.missing.push_back(labels[l]);
  }
  return result;
}

}  // namespace arcut
