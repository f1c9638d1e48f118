// What segment and train-segment share: the stroke colours, and reading a photo with what is drawn on it.
#pragma once

#include <string>

#include "arcut/tasks/segment.hpp"
#include "context.hpp"

namespace arcut::cli {

// A class index stands for the grey of that value. Throws UsageError.
Colour parse_colour(const std::string& typed);

class StrokeInput {
 public:
  StrokeColours colours;  // as the user named them

  // `mask` may be empty.
  SegmentExample read(Context& context, const std::string& photo, const std::string& strokes,
                      const std::string& mask);

  // The colours or indices found in the strokes that were read last. Its `labels` have moved into the
  // example.
  const Strokes& found() const { return found_; }

  // A class's index or colour.
  std::string name_of_class(std::size_t label) const;

  // A PNG in the strokes' own indices or colours; for two colours, white on black.
  std::string encode(const LabelMatrix& mask) const;

 private:
  void read_strokes(const std::string& bytes, const ColourPicture& photo);
  LabelMatrix read_mask(const std::string& bytes, const ColourPicture& photo) const;
  bool white_on_black() const { return !found_.indexed && found_.colours.size() == 2; }

  Strokes found_;
  std::vector<Colour> palette_;  // of the strokes' file, if it has one
};

}  // namespace arcut::cli
