// Turns the columns that the user calls labels into a schema's two-class labels.
#pragma once

#include <span>

#include "data/encode/encoder.hpp"

namespace arcut {

// Adds to the schema's labels and to the placement.
void fit_labels(const TableSource& source, std::span<const std::size_t> columns, Schema& schema,
                Placement& placement, Notes& notes);

// The values of label columns. Throws Error for a column that has none, or too many.
std::vector<Vocabulary> count_classes(const TableSource& source, std::span<const std::size_t> columns,
                                      std::size_t most);

// Throws Error if the values are measurements or names that hardly repeat.
void require_classes(const TableSource& source, std::size_t column, const Vocabulary& values);

// The commonest words for no and for yes, if every value is one or the other: Y, yes and 1 may be mixed.
std::optional<std::array<std::string, 2>> no_and_yes(const Vocabulary& values, char decimal);

}  // namespace arcut
