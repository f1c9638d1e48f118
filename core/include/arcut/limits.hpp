// The largest inputs that are accepted. Readers refuse anything larger before they allocate for it.
#pragma once

#include <cstddef>

namespace arcut {

inline constexpr std::size_t kMaxRows = 50'000'000;
inline constexpr std::size_t kMaxColumns = 2'000'000;  // of a table, and of the features made from it
inline constexpr std::size_t kMaxLabels = 100'000;
inline constexpr std::size_t kMaxCells = 1'000'000'000;  // stored feature values; also rows × labels
inline constexpr std::size_t kMaxCategories = 10'000;    // of one column
inline constexpr std::size_t kMaxDimensions = 10'000;    // of a word vector
inline constexpr std::size_t kMaxNodes = 50'000'000;
inline constexpr std::size_t kMaxEdges = 250'000'000;
inline constexpr std::size_t kMaxGridCells = 250'000'000;
inline constexpr std::size_t kMaxClasses = 1'000;            // of a game
inline constexpr std::size_t kMaxGraphClasses = 100;         // of graphs to learn from
inline constexpr std::size_t kMaxRelaxedCells = 50'000'000;  // (nodes + edges) × classes, to bound a game
inline constexpr std::size_t kMaxPixels = 50'000'000;
inline constexpr std::size_t kMaxGivenLabels = 4096;  // of a model for completion
inline constexpr std::size_t kMaxFillClasses = 1'000;
inline constexpr std::size_t kMaxConfusionClasses = 1'000;
inline constexpr std::size_t kMaxFillCells = 30'000'000;  // rows × the classes of a column to fill
inline constexpr std::size_t kMaxNeighbours = 100;
inline constexpr std::size_t kMaxCompleteRows = 3'000;  // of a table whose rows are all joined
inline constexpr std::size_t kMaxNesting = 64;          // of JSON and XML

}  // namespace arcut
