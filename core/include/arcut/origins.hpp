// A float would blur 1.7e9 ± 10 into one number, so such a column is counted from an origin near its values.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <span>
#include <vector>

#include "arcut/matrix.hpp"

namespace arcut {

// Finds the origins of some columns, from their rows in turn. It goes by a column's distinct values, so a
// code such as 0 or 99999999 counts once, however often and wherever it comes.
class OriginSearch {
 public:
  // Searches these columns. In sparse rows, a column that is mostly 0 gets no origin, since every 0 would
  // then have to be stored.
  OriginSearch(std::span<const std::size_t> columns, bool sparse);

  // Takes the next row, whose value in a column is `value_in(column)`, or NaN. Returns whether more rows
  // could matter: an ordinary column soon shows that it needs no origin.
  bool add_row(const std::function<double(std::size_t)>& value_in);

  // The origin of each column that needs one.
  std::map<std::size_t, double> origins();

 private:
  struct Candidate {
    std::size_t column = 0;
    std::size_t zeros = 0;
    std::vector<double> values;
  };

  std::vector<Candidate> candidates_;
  bool sparse_;
  std::size_t rows_ = 0;
};

// Sparse rows, with origins where they need them. `pattern` has all but its values, which come as doubles.
FeatureMatrix to_features(FeatureMatrix pattern, std::span<const double> values);

}  // namespace arcut
