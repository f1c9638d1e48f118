#include "stroke_input.hpp"

#include <algorithm>

#include "arcut/error.hpp"
#include "pictures/picture_files.hpp"

namespace arcut::cli {
namespace {

// Runs use(bytes), and names the file in what it throws.
template <class Use>
auto with_file(Context& context, const std::string& path, const Use& use) {
  const std::string bytes = context.read(path);
  try {
    return use(bytes);
  } catch (const Error& error) {
    throw Error(display_name(path) + ": " + error.what());
  }
}

bool is_grey(const ColourPicture& picture) {
  for (std::size_t at = 0; at < picture.values.size(); at += kPixelBytes) {
    const std::uint8_t* pixel = &picture.values[at];
    if (pixel[0] != pixel[1] || pixel[0] != pixel[2]) return false;
  }
  return true;
}

// Tools that save indices alone often leave the palette black, or a ramp of greys.
bool palette_is_blank(const StoredIndices& stored) {
  for (std::size_t at = 0; at < stored.greys.values.size(); at += kPixelBytes) {
    const std::uint8_t index = stored.greys.values[at];
    if (index >= stored.palette.size()) continue;
    if (stored.palette[index] != Colour{} && stored.palette[index] != Colour{index, index, index})
      return false;
  }
  return true;
}

// Whether the values that a file stores say more than its colours do. Small values of 16 bits look black.
bool shows_nothing(const StoredIndices& stored, const ColourPicture& shown) {
  if (!stored.palette.empty()) return palette_is_blank(stored);
  for (std::size_t at = 0; at < shown.values.size(); at += kPixelBytes) {
    if (shown.values[at] < stored.greys.values[at]) return true;
  }
  return false;
}

// How a mask's file stores each class.
struct Legend {
  std::vector<std::uint8_t> indices;
  std::vector<Colour> palette;
};

Legend legend_of_indices(const std::vector<Colour>& greys, const std::vector<Colour>& palette) {
  Legend legend;
  for (const Colour& grey : greys) legend.indices.push_back(grey[0]);
  if (*std::max_element(legend.indices.begin(), legend.indices.end()) < palette.size())
    legend.palette = palette;
  return legend;
}

// Keeps the strokes' own palette where it has every colour.
Legend legend_of_colours(const std::vector<Colour>& colours, const std::vector<Colour>& palette) {
  const bool kept = std::all_of(colours.begin(), colours.end(), [&](const Colour& colour) {
    return std::count(palette.begin(), palette.end(), colour) > 0;
  });
  Legend legend{{}, kept ? palette : colours};
  for (const Colour& colour : colours) {
    legend.indices.push_back(static_cast<std::uint8_t>(
        std::find(legend.palette.begin(), legend.palette.end(), colour) - legend.palette.begin()));
  }
  return legend;
}

std::size_t count_of_label(const LabelMatrix& labels, Label label) {
  return static_cast<std::size_t>(std::count(labels.values.begin(), labels.values.end(), label));
}

}  // namespace

Colour parse_colour(const std::string& typed) {
  if (!typed.empty() && typed.size() <= 3 && typed.find_first_not_of("0123456789") == std::string::npos &&
      std::stoi(typed) < 256) {
    const auto index = static_cast<std::uint8_t>(std::stoi(typed));
    return {index, index, index};
  }
  // A shell takes a bare # for a comment, so people leave it out.
  const std::string digits = typed.substr(typed.starts_with('#') ? 1 : 0);
  if (digits.size() != 6 || digits.find_first_not_of("0123456789abcdefABCDEF") != std::string::npos) {
    throw UsageError("takes a colour such as '#00ff00' or a class index, not \"" + typed + "\"");
  }
  const auto byte = [&](std::size_t k) {
    return static_cast<std::uint8_t>(std::stoi(digits.substr(2 * k, 2), nullptr, 16));
  };
  return {byte(0), byte(1), byte(2)};
}

SegmentExample StrokeInput::read(Context& context, const std::string& photo, const std::string& strokes,
                                 const std::string& mask) {
  Photo decoded = with_file(context, photo, decode_photo);
  // Strokes may lie on a copy of the photo, which an editor would not have stretched.
  with_file(context, strokes, [&](const std::string& bytes) { read_strokes(bytes, decoded.plain); });
  context.notes(found_.notes);
  SegmentExample example{std::move(decoded.stretched).value_or(std::move(decoded.plain))};
  example.strokes = std::move(found_.labels);
  if (mask.empty()) return example;
  example.mask =
      with_file(context, mask, [&](const std::string& bytes) { return read_mask(bytes, example.photo); });
  return example;
}

void StrokeInput::read_strokes(const std::string& bytes, const ColourPicture& photo) {
  ColourPicture painted = decode_picture(bytes);
  // Strokes of two colours, the usual case, are decoded only once.
  std::optional<StoredIndices> stored;
  if (colours.unlabelled || is_grey(painted)) stored = decode_indices(bytes);
  if (stored && (colours.unlabelled || shows_nothing(*stored, painted))) painted = std::move(stored->greys);
  found_ = find_strokes(painted, photo, colours);
  if (!stored && !white_on_black()) stored = decode_indices(bytes);
  palette_ = stored ? stored->palette : std::vector<Colour>{};
}

LabelMatrix StrokeInput::read_mask(const std::string& bytes, const ColourPicture& photo) const {
  const ColourPicture drawn = decode_picture(bytes);
  require_same_size(width_of(drawn), drawn.rows, photo, "mask");
  if (white_on_black()) {
    LabelMatrix answers = find_mask(drawn);
    if (count_of_label(answers, 1) > 0) return answers;
    throw Error("the mask has no white pixel; it must be white on the object and black around it");
  }
  const std::optional<StoredIndices> stored = found_.indexed ? decode_indices(bytes) : std::nullopt;
  LabelMatrix answers = find_classes(stored ? stored->greys : drawn, found_);
  for (std::size_t label = 0; label < found_.colours.size(); ++label) {
    if (count_of_label(answers, static_cast<Label>(label)) > 0) continue;
    throw Error("the mask has no pixel of " + name_of_class(label) + "; it must have the strokes' own " +
                (found_.indexed ? "indices" : "colours"));
  }
  return answers;
}

std::string StrokeInput::name_of_class(std::size_t label) const {
  const Colour& colour = found_.colours[label];
  return found_.indexed ? "index " + std::to_string(colour[0]) : colour_text(colour);
}

std::string StrokeInput::encode(const LabelMatrix& mask) const {
  if (white_on_black()) return encode_mask(mask);
  const Legend legend = found_.indexed ? legend_of_indices(found_.colours, palette_)
                                       : legend_of_colours(found_.colours, palette_);
  Matrix<std::uint8_t> indices(mask.rows, mask.columns);
  std::transform(mask.values.begin(), mask.values.end(), indices.values.begin(),
                 [&](Label label) { return legend.indices[label]; });
  return encode_indices(indices, legend.palette);
}

}  // namespace arcut::cli
