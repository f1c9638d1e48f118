#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <string>
#include <vector>

#include "arcut/data/encode.hpp"
#include "arcut/error.hpp"

namespace arcut::reading {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;
using Names = std::vector<std::string>;
using Numbers = std::vector<float>;

// Stands for NaN, which equals nothing.
inline constexpr float kGap = -12345;

inline Numbers dense(const FeatureMatrix& features) {
  features.validate();
  Numbers values(features.rows * features.columns);
  for (std::size_t r = 0; r < features.rows; ++r) {
    const FeatureRow row = features.row(r);
    for (std::size_t k = 0; k < row.size; ++k) {
      values[r * features.columns + row.column(k)] = std::isnan(row.values[k]) ? kGap : row.values[k];
    }
  }
  return values;
}

struct Read {
  Schema schema;
  Numbers x;
  Labelling y;
  bool sparse = false;
  std::string notes;
  std::string warnings;

  Read(const Dataset& data, const Notes& said)
      : schema(data.schema), x(dense(data.features)), y(data.labels.values), sparse(data.features.sparse()) {
    for (const Note& note : said) (note.warning ? warnings : notes) += note + "\n";
  }

  Names label_names() const { return arcut::label_names(schema.targets); }
};

inline Read trained(const std::string& text, const ColumnChoice& choice = {{"last"}},
                    const ReadOptions& options = {}) {
  const Table table = read_table(text, "t", options);
  Notes notes = table.notes();
  const Dataset data = training_data(table, choice, notes);
  return {data, notes};
}

inline Read matched(const std::string& text, const Schema& schema) {
  const Table table = read_table(text, "t", as_trained({}, schema));
  Notes notes = table.notes();
  const Dataset data = matching_data(table, schema, notes);
  return {data, notes};
}

template <class Action>
std::string error_of(const Action& action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

inline std::string refusal(const std::string& text, const ColumnChoice& choice = {{"last"}}) {
  return error_of([&] { trained(text, choice); });
}

inline std::string repeated(const std::string& text, std::size_t times) {
  std::string all;
  for (std::size_t i = 0; i < times; ++i) all += text;
  return all;
}

inline std::string option(const std::string& name) {
  return "option \"" + name + "\"";
}

// A file that must be refused, the start of the message, and words in it.
struct Fault {
  std::string text;
  std::string place;
  std::string cause;
};

template <class Reader>
void expect_faults(const std::vector<Fault>& faults, const Reader& reader) {
  for (const Fault& fault : faults) {
    EXPECT_THAT(error_of([&] { reader(fault.text); }), AllOf(StartsWith(fault.place), HasSubstr(fault.cause)))
        << fault.text.substr(0, 200);
  }
}

}  // namespace arcut::reading
