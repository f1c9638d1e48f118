// Pictures as pixels, and what a user has painted on them.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "arcut/matrix.hpp"
#include "arcut/notes.hpp"

namespace arcut {

// Rows of pixels, each pixel four bytes: red, green, blue and alpha.
using ColourPicture = Matrix<std::uint8_t>;
inline constexpr std::size_t kPixelBytes = 4;

// Red, green and blue.
using Colour = std::array<std::uint8_t, 3>;

// The colour as "#rrggbb".
std::string colour_text(const Colour& colour);

// The width in pixels.
inline std::size_t width_of(const ColourPicture& picture) {
  return picture.columns / kPixelBytes;
}

// Throws Error unless the size is from 1 to kMaxPixels pixels.
void require_picture_size(std::size_t width, std::size_t height);

// Throws Error unless the bytes fit the shape.
void validate_picture(const ColourPicture& picture);

// Throws Error unless the photo has this size. `what` names the other picture, as "strokes" or "mask".
void require_same_size(std::size_t width, std::size_t height, const ColourPicture& photo, const char* what);

inline constexpr std::size_t kMaxStrokeClasses = 16;  // the background among them

// What the user says of the strokes. What is left empty is worked out from the picture, where that is beyond
// doubt.
struct StrokeColours {
  std::optional<Colour> foreground;
  std::optional<Colour> background;
  // Says that the picture's greys are class indices, and which of them marks no stroke.
  std::optional<std::uint8_t> unlabelled;

  ARCUT_FIELDS(foreground, background, unlabelled)
};

// The classes that were painted on a picture.
struct Strokes {
  LabelMatrix labels;           // a class, or kUnknown where nothing is painted; of two, 1 is the foreground
  Colour foreground{};          // of class 1
  Colour background{};          // of class 0
  std::vector<Colour> colours;  // of each class
  bool indexed = false;         // the colours are greys, whose values are the user's class indices
  Notes notes;

  ARCUT_FIELDS(labels, foreground, background, colours, indexed, notes)
};

// Finds the strokes in `painted`. They lie on a transparent or plain canvas, or on a copy of the photo; or
// the picture is grey and holds class indices. Throws Error if the sizes differ, if the picture is ambiguous,
// or unless there are from 2 to kMaxStrokeClasses classes.
Strokes find_strokes(const ColourPicture& painted, const ColourPicture& photo,
                     const StrokeColours& colours = {});

// Reads a mask of two classes: white is 1, black is 0, and a middling grey is kUnknown.
LabelMatrix find_mask(const ColourPicture& picture);

// The classes in a mask that has the strokes' colours or indices, and kUnknown where it has any other.
LabelMatrix find_classes(const ColourPicture& mask, const Strokes& strokes);

}  // namespace arcut
