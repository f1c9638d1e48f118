#include "stroke_input.hpp"

#include "arcut/error.hpp"
#include "pictures/picture_files.hpp"

namespace arcut::cli {
namespace {

// Runs use(decoded), and names the file in what it throws.
template <class Use>
auto with_picture(Context& context, const std::string& path, const Use& use) {
  const std::string bytes = context.read(path);
  try {
    return use(decode_photo(bytes));
  } catch (const Error& error) {
    throw Error(display_name(path) + ": " + error.what());
  }
}

}  // namespace

Colour parse_colour(const std::string& typed) {
  // A shell takes a bare # for a comment, so people leave it out.
  const std::string digits = typed.substr(typed.starts_with('#') ? 1 : 0);
  if (digits.size() != 6 || digits.find_first_not_of("0123456789abcdefABCDEF") != std::string::npos) {
    throw UsageError("takes a colour such as '#00ff00', not \"" + typed + "\"");
  }
  const auto byte = [&](std::size_t k) {
    return static_cast<std::uint8_t>(std::stoi(digits.substr(2 * k, 2), nullptr, 16));
  };
  return {byte(0), byte(1), byte(2)};
}

SegmentExample StrokeInput::read(Context& context, const std::string& photo, const std::string& strokes,
                                 const std::string& mask) {
  Photo decoded = with_picture(context, photo, [](Photo whole) { return whole; });
  // Strokes may lie on a copy of the photo, which an editor would not have stretched.
  Strokes found = with_picture(context, strokes, [&](const Photo& painted) {
    return find_strokes(painted.plain, decoded.plain, colours);
  });
  SegmentExample example{std::move(decoded.stretched).value_or(std::move(decoded.plain))};
  example.strokes = std::move(found.labels);
  found_ = {found.background, found.foreground};
  if (mask.empty()) return example;
  example.mask = with_picture(context, mask, [&](const Photo& drawn) {
    require_same_size(width_of(drawn.plain), drawn.plain.rows, example.photo, "mask");
    LabelMatrix answers = find_mask(drawn.plain);
    if (std::find(answers.values.begin(), answers.values.end(), 1) == answers.values.end()) {
      throw Error("the mask has no white pixel; it must be white on the object and black around it");
    }
    return answers;
  });
  return example;
}

}  // namespace arcut::cli
