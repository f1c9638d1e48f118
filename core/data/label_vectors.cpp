#include "arcut/data/label_vectors.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "arcut/error.hpp"
#include "arcut/limits.hpp"
#include "base/wording.hpp"
#include "data/numbers.hpp"
#include "data/words.hpp"

namespace arcut {
namespace {

bool is_word_part(char c) {
  return is_small(c) || is_capital(c) || is_digit(c) || static_cast<unsigned char>(c) >= 0x80;
}

// Splits at punctuation and in camelCase. The s of a possessive is no word.
std::vector<std::string> words_of(std::string_view name) {
  std::vector<std::string> words;
  for (std::size_t first = 0; first < name.size();) {
    std::size_t last = first;
    while (last < name.size() && is_word_part(name[last]) &&
           !(last > first && is_capital(name[last]) && is_small(name[last - 1]))) {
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

// word2vec starts with the counts of words and of dimensions; GloVe starts with a vector.
std::optional<std::array<std::uint64_t, 2>> counts_in(std::string_view line) {
  const auto words = parse_count(take_word(line));
  const auto dimension = parse_count(trim(line));
  return words && dimension ? std::optional(std::array{*words, *dimension}) : std::nullopt;
}

// Empty for an entry of several words, which some GloVe files have.
std::vector<float> parse_vector(const TextFile& file, std::string_view line, std::size_t dimension) {
  take_word(line);
  std::vector<std::string_view> items;
  for (auto item = take_word(line); !item.empty(); item = take_word(line)) items.push_back(item);
  if (items.size() > dimension && !parse_plain<float>(items[0])) return {};
  if (items.size() != dimension)
    file.fail(line.data(),
              "expected " + counted(dimension, "number") + ", but found " + std::to_string(items.size()));
  std::vector<float> vector;
  for (const std::string_view item : items) {
    const auto value = parse_plain<float>(item);
    if (!value || !std::isfinite(*value)) file.fail(item.data(), cite(item) + " is not a finite number");
    vector.push_back(*value);
  }
  return vector;
}

// By the name_key of their words. A word that the file lacks has an empty vector.
using Vectors = std::unordered_map<std::string, std::vector<float>>;

// Parses only the lines that are wanted, as a file has hundreds of thousands. Returns the dimension.
std::size_t read_vectors(const TextFile& file, Vectors& wanted) {
  const std::size_t start = file.text().find_first_not_of(" \t\r\n");
  if (start == std::string_view::npos) file.fail("there are no word vectors");
  std::string_view first = Lines(file.text().substr(start)).next().value_or("");
  const auto declared = counts_in(first);
  Lines lines(between(declared ? end_of(first) : first.data(), end_of(file.text())));
  std::uint64_t dimension = declared ? (*declared)[1] : 0;
  for (take_word(first); !declared && !take_word(first).empty();) ++dimension;
  if (dimension == 0) file.fail(first.data(), "expected a word and then its numbers, with spaces between");
  file.check_limit(first.data(), dimension, kMaxDimensions, "dimensions");

  std::uint64_t count = 0;
  std::string_view last;
  while (auto line = lines.next()) {
    if (trim(*line).empty()) continue;
    ++count;
    last = *line;
    const std::string_view word = take_word(*line);
    const auto found = wanted.find(name_key(word));
    // The spelling in lower case wins; failing that, the first, as files list common words first.
    if (found == wanted.end() || (word != found->first && !found->second.empty())) continue;
    if (auto vector = parse_vector(file, last, dimension); !vector.empty()) found->second = std::move(vector);
  }
  if (declared && (*declared)[0] != count)
    file.fail("the first line declares " + std::to_string((*declared)[0]) + " words, but there are " +
              std::to_string(count));
  if (count == 0) file.fail("there are no word vectors");
  parse_vector(file, last, dimension);  // a file cut short shows here
  return dimension;
}

// Returns false if the file has none of the words.
bool take_mean(const Vectors& vectors, const std::vector<std::string>& words, std::span<float> mean) {
  std::vector<double> sum(mean.size());
  std::size_t found = 0;
  for (const std::string& word : words) {
    const std::vector<float>& vector = vectors.at(word);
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
  // word2vec's binary form starts with the same line of two counts as its text form.
  const std::string_view start = text.substr(0, 4096);
  const auto is_control = [](unsigned char c) { return c < '\t'; };
  if (counts_in(Lines(text).next().value_or("")) && std::any_of(start.begin(), start.end(), is_control))
    throw Error(std::string(name) + ": this is word2vec's binary form; save the vectors as text");
  std::vector<std::vector<std::string>> words(labels.size());
  std::transform(labels.begin(), labels.end(), words.begin(), words_of);
  drop_shared_prefix(words);

  Vectors vectors;
  for (std::size_t l = 0; l < labels.size(); ++l) {
    for (const std::string& key : {name_key(labels[l]), joined(words[l])}) vectors[key];
    for (const std::string& word : words[l]) vectors[word];
  }
  const TextFile file(text, name);
  const std::size_t dimension = read_vectors(file, vectors);
  file.check_limit(nullptr, std::uint64_t{labels.size()} * dimension, kMaxCells, "vector values");

  LabelVectors result{Matrix<float>(labels.size(), dimension, std::nanf(""))};
  for (std::size_t l = 0; l < labels.size(); ++l) {
    const std::span<float> row = result.vectors.row(l);
    const bool found = take_mean(vectors, {name_key(labels[l])}, row) ||
                       take_mean(vectors, {joined(words[l])}, row) || take_mean(vectors, words[l], row);
    if (!found) result.missing.push_back(labels[l]);
  }
  return result;
}

}  // namespace arcut
