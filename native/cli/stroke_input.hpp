// What segment and train-segment share: the stroke colours, and reading a photo with what is drawn on it.
#pragma once

#include <string>

#include "arcut/tasks/segment.hpp"
#include "context.hpp"
#include "text.hpp"

namespace arcut::cli {

// Throws UsageError.
Colour parse_colour(const std::string& typed);

class StrokeInput {
 public:
  StrokeColours colours;  // as the user named them

  // `mask` may be empty.
  SegmentExample read(Context& context, const std::string& photo, const std::string& strokes,
                      const std::string& mask);

  // As the last strokes were understood.
  std::string foreground() const { return colour_text(found_[1]); }
  std::string background() const { return colour_text(found_[0]); }

 private:
  std::array<Colour, 2> found_{};
};

}  // namespace arcut::cli
