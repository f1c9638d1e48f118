#pragma once

#include <string>
#include <utility>

#include "arcut/data/encode.hpp"
#include "convert.hpp"

namespace arcut::js {

// A table crosses as its text, so that JavaScript holds no handle to it.
struct TableFile {
  std::string text;
  std::string name;
  ReadOptions options;

  Table read() && { return read_table(std::move(text), name, options); }
  Table read(const Schema& schema) && {
    return read_table(std::move(text), name, as_trained(options, schema));
  }
};

inline Notes warnings_among(Notes notes) {
  std::erase_if(notes, [](const Note& note) { return !note.warning; });
  return notes;
}

ARCUT_ENUM(TableFormat, "csv", "arff", "libsvm");
ARCUT_OBJECT(ReadOptions, format, separator, decimal, header, skip, missing, literal);
ARCUT_OBJECT(TextColumn, name, cells);
ARCUT_OBJECT(TableFile, text, name, options);
ARCUT_OBJECT(ColumnChoice, labels, ignore, categories, numbers, tags, positive);

}  // namespace arcut::js
