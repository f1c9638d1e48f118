// Weka's ARFF, dense and sparse, with MEKA's label count in the relation's name.

#include "arcut/limits.hpp"
#include "base/wording.hpp"
#include "data/bytes.hpp"
#include "data/numbers.hpp"
#include "data/table_source.hpp"
#include "data/words.hpp"

namespace arcut {
namespace {

// The next line that is neither blank nor a comment.
std::optional<std::string_view> next_statement(Lines& lines) {
  while (const auto line = lines.next()) {
    const std::string_view statement = trim(*line);
    if (!statement.empty() && statement[0] != '%') return statement;
  }
  return std::nullopt;
}

// The parts of one line.
class Tokens {
 public:
  Tokens(std::string_view line, const TextFile& file, Row& row) : rest_(line), file_(file), row_(row) {}

  bool at_end() {
    skip_blanks();
    return rest_.empty() || rest_[0] == '%';
  }

  bool take(char mark) {
    skip_blanks();
    if (!rest_.starts_with(mark)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  std::string_view word() { return token(kAnyOf<' ', '\t', '{', ',', '}', '%'>); }

  // Weka parts values at spaces as at commas. Other writers leave the spaces in a name unquoted.
  std::string_view value(bool may_hold_spaces) {
    return may_hold_spaces ? token(kAnyOf<',', '}', '%', '\t'>) : word();
  }

  bool has_commas() const { return rest_.substr(0, rest_.find('}')).find(',') != std::string_view::npos; }

  // After an item in braces: whether another follows.
  bool more_in_braces() {
    take(',');
    if (take('}')) return false;
    if (at_end()) file_.fail(rest_.data(), "the closing } is missing");
    return true;
  }

 private:
  void skip_blanks() {
    while (!rest_.empty() && is_blank(rest_[0])) rest_.remove_prefix(1);
  }

  template <class Ends>
  std::string_view token(Ends ends) {
    skip_blanks();
    if (rest_.starts_with('\'') || rest_.starts_with('"')) return quoted();
    const std::size_t length = length_before(rest_, ends);
    const std::string_view text = rest_.substr(0, length);
    rest_.remove_prefix(length);
    return trim(text);
  }

  std::string_view quoted() {
    const std::string_view inside = rest_.substr(1);
    const std::size_t plain = length_before(inside, kAnyOf<'\'', '"', '\\'>);
    if (plain < inside.size() && inside[plain] == rest_[0]) {
      rest_ = inside.substr(plain + 1);
      return inside.substr(0, plain);
    }
    std::string text;
    for (std::size_t i = 1; i < rest_.size(); ++i) {
      char c = rest_[i];
      if (c == rest_[0]) {
        rest_.remove_prefix(i + 1);
        return row_.keep(std::move(text));
      }
      if (c == '\\' && i + 1 < rest_.size()) {
        const std::size_t control = std::string_view("nrt").find(rest_[++i]);
        c = control == std::string_view::npos ? rest_[i] : "\n\r\t"[control];
      }
      text += c;
    }
    file_.fail(rest_.data(), "a quote is never closed");
  }

  std::string_view rest_;
  const TextFile& file_;
  Row& row_;
};

class ArffSource final : public TableSource {
 public:
  ArffSource(OwnedText text, const ReadOptions& read_options)
      : TableSource(std::move(text), TableFormat::kArff, read_options) {
    read_header();
    make_names_distinct();
    survey();
    survey_numbers();
    find_ids();
  }

  void scan(const RowVisitor& visit) const override {
    Lines lines(data_);
    Row row;
    while (const auto line = next_statement(lines)) {
      row.reset(line->data());
      Tokens tokens(*line, file, row);
      if (tokens.take('{')) {
        read_sparse_row(tokens, row);
      } else if (!split_plain_row(*line, row)) {
        row.cells.clear();
        read_dense_row(tokens, row);
      }
      if (!visit(row)) return;
    }
  }

 private:
  void read_header() {
    Lines lines(file.text());
    std::string_view relation;
    Row scratch;
    while (const auto line = next_statement(lines)) {
      scratch.reset(line->data());
      Tokens tokens(*line, file, scratch);
      const std::string keyword = name_key(tokens.word());
      if (keyword == "@relation") {
        relation = *line;
      } else if (keyword == "@attribute") {
        read_attribute(tokens, line->data());
      } else if (keyword == "@data") {
        if (columns.empty()) file.fail(line->data(), "no @attribute comes before @data");
        if (!tokens.at_end()) file.fail(line->data(), "the rows must start on the line after @data");
        data_ = lines.rest();
        mark_meka_labels(relation);
        return;
      } else {
        file.fail(line->data(), "expected @relation, @attribute or @data, but found " + cite(*line));
      }
    }
    file.fail("the file ends before @data");
  }

  void read_attribute(Tokens& tokens, const char* place) {
    file.check_limit(place, columns.size() + 1, kMaxColumns, "columns");
    Column column{std::string(tokens.word())};
    bool spaced = false;
    if (tokens.take('{')) {
      Vocabulary& declared = values[columns.size()];
      const bool commas = tokens.has_commas();
      do {
        const std::string_view value = tokens.value(commas);
        const std::size_t before = declared.size();
        declared.count(value, 0);
        if (declared.size() == before) file.fail(place, "the value " + cite(value) + " is declared twice");
        file.check_limit(place, declared.size(), kMaxRows, "values");
        spaced = spaced || value.find(' ') != std::string_view::npos;
      } while (tokens.more_in_braces());
      column.kind = ColumnKind::kCategory;
      column.two_valued = declared.size() <= 2;
    } else if (const std::string type = name_key(tokens.word()); type == "string") {
      column.kind = ColumnKind::kText;
    } else if (type == "date") {
      column.kind = ColumnKind::kDate;
    } else if (!is_one_of(type, {"numeric", "real", "integer"})) {
      file.fail(place, "attribute " + cite(column.name) + " has the type " + cite(type) +
                           "; expected numeric, {values}, string or date (a name with spaces needs quotes)");
    }
    spaced_.push_back(spaced || column.kind == ColumnKind::kText || column.kind == ColumnKind::kDate);
    columns.push_back(std::move(column));
  }

  // After a colon, "-C 3" makes labels of the first three attributes, and "-C -3" of the last three. Weka's
  // filters write -C too, with no colon.
  void mark_meka_labels(std::string_view relation) {
    const std::size_t colon = relation.find(':');
    if (colon == std::string_view::npos) return;
    relation.remove_prefix(colon + 1);
    std::string_view word;
    do {
      word = take_word(relation);
    } while (!word.empty() && word != "-C");
    word = take_word(relation);
    word = word.substr(0, word.find_first_of("'\""));
    const bool last = word.starts_with('-');
    const auto count = parse_count(word.substr(last ? 1 : 0));
    if (!count) return;
    if (*count > columns.size()) {
      file.fail(word.data(), "-C asks for " + std::string(word) + " labels, but the file has " +
                                 counted(columns.size(), "attribute"));
    }
    for (std::size_t i = 0; i < *count; ++i) columns[last ? columns.size() - 1 - i : i].label = true;
  }

  void refuse_weight(Tokens& tokens, const Row& row) const {
    if (tokens.take('{')) file.fail(row.start, "this row has a weight in braces; weights are not supported");
  }

  // Most rows hold bare values between commas and nothing else. Returns whether this one does.
  bool split_plain_row(std::string_view line, Row& row) const {
    if (length_before(line, kAnyOf<' ', '\t', '\'', '"', '%', '{', '}'>) < line.size() || line.ends_with(','))
      return false;
    row.cells.resize(columns.size());
    Delimiters commas(line, ',');
    const char* first = line.data();
    std::size_t column = 0;
    for (Cell& cell : std::span(row.cells).first(columns.size() - 1)) {
      const char* comma = commas.next();
      if (commas.letter_at(comma) != ',') return false;
      cell.text = between(first, comma);
      cell.column = column++;
      first = comma + 1;
    }
    row.cells.back() = {between(first, end_of(line)), column};
    return commas.next() == end_of(line);
  }

  void read_dense_row(Tokens& tokens, Row& row) const {
    const bool commas = tokens.has_commas();
    while (row.cells.size() < columns.size() && !tokens.at_end()) {
      row.add(tokens.value(commas && spaced_[row.cells.size()]), row.cells.size());
      tokens.take(',');
    }
    refuse_weight(tokens, row);
    if (row.cells.size() < columns.size() || !tokens.at_end()) {
      file.fail(row.start, "this row has " +
                               (tokens.at_end() ? counted(row.cells.size(), "value") : "more values") +
                               ", but the header declares " + counted(columns.size(), "attribute"));
    }
  }

  void read_sparse_row(Tokens& tokens, Row& row) const {
    const bool commas = tokens.has_commas();
    for (bool more = !tokens.take('}'); more; more = tokens.more_in_braces()) {
      const std::string_view word = tokens.word();
      const auto index = parse_count(word);
      if (!index || *index >= columns.size()) {
        file.fail(row.start, "expected an index from 0 to " + std::to_string(columns.size() - 1) +
                                 ", but found " + cite(word));
      }
      const auto column = static_cast<std::size_t>(*index);
      row.add(tokens.value(commas && spaced_[column]), column);
      if (row.cells.size() > columns.size()) file.fail(row.start, "an index comes twice in this row");
    }
    tokens.take(',');
    refuse_weight(tokens, row);
    if (!tokens.at_end()) file.fail(row.start, "there is text after the closing }");
    sort_sparse_cells(row);
  }

  void survey() {
    std::vector<Vocabulary*> nominal(columns.size());
    std::vector<std::size_t> written(columns.size());
    for (auto& [column, declared] : values) nominal[column] = &declared;
    scan([&](const Row& row) {
      count_row(row);
      sparse = sparse || *row.start == '{';
      for (const Cell& cell : row.cells) {
        ++written[cell.column];
        if (cell.text == "?") {
          ++columns[cell.column].missing;
        } else if (nominal[cell.column] != nullptr && !nominal[cell.column]->count_known(cell.text) &&
                   !is_missing(cell.text, cell.column)) {
          file.fail(row.start, cite(cell.text) + " is not a declared value of attribute " +
                                   cite(columns[cell.column].name));
        }
      }
      return true;
    });
    for (auto& [column, declared] : values) declared.count(omitted(column), rows - written[column]);
  }

  void find_ids() {
    constexpr std::size_t kFewValues = 50;
    for (std::size_t c = 0; c < columns.size(); ++c) {
      Column& column = columns[c];
      const std::size_t count = column.kind == ColumnKind::kCategory ? values.at(c).size() : 0;
      // In a sparse file the names are often words of a text, and "id" is one of them.
      const bool named_id = column.kind == ColumnKind::kNumber && !sparse && names_an_id(column.name);
      if (named_id || count > kMaxCategories || (count > kFewValues && count >= rows))
        column.kind = ColumnKind::kId;
    }
  }

  std::string_view data_;
  std::vector<bool> spaced_;  // by column: whether a value may hold spaces
};

}  // namespace

bool looks_like_arff(std::string_view text) {
  Lines lines(text);
  std::string_view first = next_statement(lines).value_or("");
  return is_one_of(name_key(take_word(first).substr(0, 20)), {"@relation", "@attribute"});
}

std::shared_ptr<const TableSource> read_arff(OwnedText text, const ReadOptions& options) {
  return std::make_shared<ArffSource>(std::move(text), options);
}

}  // namespace arcut
