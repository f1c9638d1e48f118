// The subcommands segment and train-segment.
#include <algorithm>
#include <filesystem>
#include <map>

#include "arcut/error.hpp"
#include "arcut/synthetic/scenes.hpp"
#include "commands.hpp"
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

// Whether the values that a file stores say more than its colours do. Tools that save indices alone often
// leave the palette black, or a ramp of greys; and small values of 16 bits look black.
bool shows_nothing(const StoredIndices& stored, const ColourPicture& shown) {
  bool darker = false;
  for (std::size_t at = 0; at < shown.values.size(); at += kPixelBytes) {
    const std::uint8_t index = stored.greys.values[at];
    const Colour colour = index < stored.palette.size() ? stored.palette[index] : Colour{};
    if (colour != Colour{} && colour != Colour{index, index, index}) return false;
    darker = darker || shown.values[at] < index;
  }
  return darker || !stored.palette.empty();
}

// A photo with its strokes, and what it takes to write a mask in the strokes' own colours or indices.
struct Painting {
  SegmentExample example;
  Strokes strokes;              // its labels have moved into the example
  std::vector<Colour> palette;  // of the strokes' file, if it has one

  bool white_on_black() const { return !strokes.indexed && strokes.colours.size() == 2; }

  std::string name_of_class(std::size_t label) const {
    const Colour& colour = strokes.colours[label];
    return strokes.indexed ? "index " + std::to_string(colour[0]) : colour_text(colour);
  }

  LabelMatrix read_mask(const std::string& bytes) const {
    const ColourPicture drawn = decode_picture(bytes);
    require_same_size(width_of(drawn), drawn.rows, example.photo, "mask");
    const std::optional<StoredIndices> stored = strokes.indexed ? decode_indices(bytes) : std::nullopt;
    LabelMatrix answers =
        white_on_black() ? find_mask(drawn) : find_classes(stored ? stored->greys : drawn, strokes);
    for (std::size_t label = white_on_black() ? 1 : 0; label < strokes.colours.size(); ++label) {
      if (std::count(answers.values.begin(), answers.values.end(), static_cast<Label>(label)) > 0) continue;
      if (white_on_black())
        throw Error("the mask has no white pixel; it must be white on the object and black around it");
      throw Error("the mask has no pixel of " + name_of_class(label) + "; it must have the strokes' own " +
                  (strokes.indexed ? "indices" : "colours"));
    }
    return answers;
  }

  // Keeps the strokes' own palette where that has every class.
  std::string encode(const LabelMatrix& mask) const {
    if (white_on_black()) return encode_mask(mask);
    const auto index_in = [&](const std::vector<Colour>& listed, const Colour& colour) -> std::size_t {
      return strokes.indexed ? colour[0] : std::find(listed.begin(), listed.end(), colour) - listed.begin();
    };
    std::vector<Colour> written = palette;
    const auto is_lacking = [&](const Colour& colour) { return index_in(palette, colour) >= palette.size(); };
    if (std::any_of(strokes.colours.begin(), strokes.colours.end(), is_lacking))
      written = strokes.indexed ? std::vector<Colour>() : strokes.colours;
    std::vector<std::uint8_t> index_of;
    for (const Colour& colour : strokes.colours) index_of.push_back(index_in(written, colour));
    Matrix<std::uint8_t> indices(mask.rows, mask.columns);
    std::transform(mask.values.begin(), mask.values.end(), indices.values.begin(),
                   [&](Label label) { return index_of[label]; });
    return encode_indices(indices, written);
  }
};

// `mask` may be empty.
Painting read_painting(Context& context, const StrokeColours& named, const std::string& photo,
                       const std::string& strokes, const std::string& mask) {
  Photo decoded = with_file(context, photo, decode_photo);
  Painting painting;
  with_file(context, strokes, [&](const std::string& bytes) {
    ColourPicture painted = decode_picture(bytes);
    if (std::optional<StoredIndices> stored = decode_indices(bytes)) {
      if (named.unlabelled || shows_nothing(*stored, painted)) painted = std::move(stored->greys);
      painting.palette = std::move(stored->palette);
    }
    // Strokes may lie on a copy of the photo, which an editor would not have stretched.
    painting.strokes = find_strokes(painted, decoded.plain, named);
  });
  context.notes(painting.strokes.notes);
  painting.example = {std::move(decoded.stretched).value_or(std::move(decoded.plain)),
                      std::move(painting.strokes.labels)};
  if (!mask.empty())
    painting.example.mask =
        with_file(context, mask, [&](const std::string& bytes) { return painting.read_mask(bytes); });
  return painting;
}

SegmentModel chosen_model(Context& context, const std::string& path) {
  if (path.empty()) return default_segment_model();
  Model model = load_model(context, path);
  if (auto* found = std::get_if<SegmentModel>(&model)) return std::move(*found);
  throw Error(display_name(path) + " is not a model for pictures; arcut train-segment makes one");
}

Report describe_mask(const LabelMatrix& mask, const Painting& painting) {
  const Strokes& strokes = painting.strokes;
  const auto pixels = [&](std::size_t label) {
    return std::count(mask.values.begin(), mask.values.end(), static_cast<Label>(label));
  };
  const auto share = [&](std::size_t label) {
    return fixed(100 * static_cast<double>(pixels(label)) / static_cast<double>(mask.values.size()), 1) + "%";
  };
  const std::string size = std::to_string(mask.columns) + " x " + std::to_string(mask.rows) + " pixels";
  Report report{{{"width", mask.columns}, {"height", mask.rows}},
                count_of(strokes.colours.size(), "region") + " in " + size + "\n"};
  for (std::size_t label = 0; label < strokes.colours.size(); ++label) {
    const Colour& colour = strokes.colours[label];
    Json entry = strokes.indexed ? Json{{"index", colour[0]}} : Json{{"colour", colour_text(colour)}};
    entry["pixels"] = pixels(label);
    report.json["classes"].push_back(entry);
    report.text += "  " + painting.name_of_class(label) + ": " + share(label) + "\n";
  }
  if (strokes.colours.size() > 2) return report;
  report.json.update({{"foreground_pixels", pixels(1)},
                      {"foreground", colour_text(strokes.foreground)},
                      {"background", colour_text(strokes.background)}});
  report.text = "Foreground (" + painting.name_of_class(1) + " against " + painting.name_of_class(0) +
                "): " + share(1) + " of " + size + "\n";
  return report;
}

namespace fs = std::filesystem;

// A folder's pictures, by their names without the ending.
std::map<std::string, std::string> pictures_in(const std::string& folder) {
  if (!fs::is_directory(folder)) throw Error(folder + " is not a folder");
  std::map<std::string, std::string> pictures;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const std::string ending = lower_case(entry.path().extension().string());
    const std::string name = entry.path().stem().string();
    if (name.starts_with('.') || (ending != ".png" && ending != ".jpg" && ending != ".jpeg")) continue;
    if (!pictures.emplace(name, entry.path().string()).second)
      throw Error(folder + " has two pictures named " + name);
  }
  if (pictures.empty()) throw Error(folder + " holds no PNG or JPEG file");
  return pictures;
}

std::size_t add_photos(Context& context, const TrainSegmentArguments& arguments, SegmentTrainer& trainer) {
  const auto photos = pictures_in(arguments.photos);
  auto strokes = pictures_in(arguments.strokes);
  auto masks = pictures_in(arguments.masks);
  for (const auto& [name, photo] : photos) {
    if (!strokes.contains(name)) throw Error(arguments.strokes + " has no strokes for " + photo);
    if (!masks.contains(name)) throw Error(arguments.masks + " has no mask for " + photo);
    trainer.add(read_painting(context, arguments.colours, photo, strokes[name], masks[name]).example);
  }
  return photos.size();
}

}  // namespace

Report run(Context& context, const SegmentArguments& arguments) {
  context.refuse({"--encoding"}, "is for text, not for pictures");
  const OutputFile output = context.output(arguments.output);
  SegmentModel model = chosen_model(context, arguments.model);
  Painting painting =
      read_painting(context, arguments.colours, arguments.photo, arguments.strokes, arguments.truth);
  SegmentExample& example = painting.example;
  const LabelMatrix mask = Segmenter(std::move(example.photo), std::move(model)).cut(example.strokes);
  output.write(painting.encode(mask));

  Report report = describe_mask(mask, painting);
  if (!arguments.truth.empty()) {
    const double wrong = wrong_share(mask, example.mask);
    report.json["wrong"] = wrong;
    const auto scored = std::count_if(example.mask.values.begin(), example.mask.values.end(),
                                      [](Label label) { return label != kUnknown; });
    report.json["scored_pixels"] = scored;
    report.text +=
        "Wrong: " + fixed(100 * wrong, 2) + "% of the " + std::to_string(scored) + " scored pixels\n";
  }
  return report;
}

Report run(Context& context, TrainSegmentArguments& arguments) {
  const bool own = !arguments.photos.empty();
  if (arguments.strokes.empty() == own || arguments.masks.empty() == own) {
    throw UsageError("--photos, --strokes and --masks go together");
  }
  if (!own) context.refuse({"--foreground", "--background", "--unlabelled"}, "needs --photos");
  const std::size_t scenes = own && !context.typed("--scenes") ? 0 : arguments.scenes;
  const OutputFile output = context.output(arguments.output);

  arguments.options.parallel = context.parallel();
  SegmentTrainer trainer(arguments.options);
  const std::size_t photos = own ? add_photos(context, arguments, trainer) : 0;
  std::size_t scene = 0;
  for (ProgressBar bar = context.progress_bar(); scene < scenes; ++scene) {
    bar.show(0, "painting scenes");
    trainer.add(generate_scene(arguments.seed + scene));
  }
  const SegmentModel model = train_to_end(context, std::move(trainer));
  output.write(write_model(model));
  warn_unless_converged(model.convergence);
  Report report = describe(model);
  report.json.update({{"photos", photos}, {"scenes", scenes}});
  return {report.json, "Learned from " + count_of(photos, "photo") + " and " +
                           count_of(scenes, "generated scene") + "\n" + report.text};
}

}  // namespace arcut::cli
