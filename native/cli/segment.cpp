// The subcommands segment and train-segment.
#include <algorithm>
#include <filesystem>
#include <map>

#include "arcut/error.hpp"
#include "arcut/synthetic/scenes.hpp"
#include "commands.hpp"

namespace arcut::cli {
namespace {

SegmentModel chosen_model(Context& context, const std::string& path) {
  if (path.empty()) return default_segment_model();
  Model model = load_model(context, path);
  if (auto* found = std::get_if<SegmentModel>(&model)) return std::move(*found);
  throw Error(display_name(path) + " is not a model for pictures; arcut train-segment makes one");
}

Report describe_mask(const LabelMatrix& mask, const StrokeInput& input) {
  const Strokes& strokes = input.found();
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
    report.text += "  " + input.name_of_class(label) + ": " + share(label) + "\n";
  }
  if (strokes.colours.size() > 2) return report;
  report.json.update({{"foreground_pixels", pixels(1)},
                      {"foreground", colour_text(strokes.foreground)},
                      {"background", colour_text(strokes.background)}});
  report.text = "Foreground (" + input.name_of_class(1) + " against " + input.name_of_class(0) +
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

std::size_t add_photos(Context& context, TrainSegmentArguments& arguments, SegmentTrainer& trainer) {
  const auto photos = pictures_in(arguments.photos);
  auto strokes = pictures_in(arguments.strokes);
  auto masks = pictures_in(arguments.masks);
  for (const auto& [name, photo] : photos) {
    if (!strokes.contains(name)) throw Error(arguments.strokes + " has no strokes for " + photo);
    if (!masks.contains(name)) throw Error(arguments.masks + " has no mask for " + photo);
    trainer.add(arguments.input.read(context, photo, strokes[name], masks[name]));
  }
  return photos.size();
}

}  // namespace

Report run(Context& context, SegmentArguments& arguments) {
  context.refuse({"--encoding"}, "is for text, not for pictures");
  const OutputFile output = context.output(arguments.output);
  SegmentModel model = chosen_model(context, arguments.model);
  SegmentExample example = arguments.input.read(context, arguments.photo, arguments.strokes, arguments.truth);
  const LabelMatrix mask = Segmenter(std::move(example.photo), std::move(model)).cut(example.strokes);
  output.write(arguments.input.encode(mask));

  Report report = describe_mask(mask, arguments.input);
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
