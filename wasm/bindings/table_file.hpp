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
};

ARCUT_ENUM(TableFormat, "csv", "arff", "libsvm");
ARCUT_OBJECT(ReadOptions, format, separator, decimal, header, skip, missing);
ARCUT_OBJECT(TableFile, text, name, options);
ARCUT_OBJECT(ColumnChoice, labels, ignore, categories);

}  // namespace arcut::js
