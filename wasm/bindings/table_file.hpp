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

  ARCUT_FIELDS(text, name, options)
};

inline Notes warnings_among(Notes notes) {
  std::erase_if(notes, [](const Note& note) { return !note.warning; });
  return notes;
}

}  // namespace arcut::js
