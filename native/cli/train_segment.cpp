#include <filesystem>
#include <map>
#include <memory>

#include "arcut/error.hpp"
#include "commands.hpp"
#include "names.hpp"
#include "reports.hpp"
#include "stroke_input.hpp"
#include "training_options.hpp"

namespace arcut::cli {
namespace {

namespace fs = std::filesystem;

struct Arguments {
  std::string photos;
  std::string strokes;
  std::string masks;
  std::size_t scenes = 400;
  std::uint64_t seed = 1;
  std::string output;
  std::string source;
  SegmentOptions options;
  StrokeInput input;
};

// A folder's pictures, by their names without the ending.
std::map<std::string, std::string> pictures_in(const std::string& folder) {
  if (!fs::is_directory(folder)) throw Error(folder + " is not a folder");
  std::map<std::string, std::string> pictures;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    std::string ending = entry.path().extension().string();
    for (char& letter : ending) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    const std::string name = entry.path().stem().string();
    if (name.starts_with('.') || (ending != ".png" && ending != ".jpg" && ending != ".jpeg")) continue;
    if (!pictures.emplace(name, entry.path().string()).second)
      throw Error(folder + " has two pictures named " + name);
  }
  if (pictures.empty()) throw Error(folder + " holds no PNG or JPEG file");
  return pictures;
}

std::size_t add_photos(Context& context, Arguments& arguments, SegmentTrainer& trainer) {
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

std::string as_source(const SegmentModel& model) {
  const auto list = [](const std::vector<double>& weights) {
    std::string text;
    for (std::size_t k = 0; k < weights.size(); ++k)
      text += (k == 0 ? "{" : k % 8 == 0 ? ",\n  " : ", ") + brief(weights[k], 6);
    return text + "}";
  };
  std::string text =
      "// Written by `arcut train-segment --source`. For each pass: the node weights, then the edge "
      "weights.\n";
  for (const auto& [node, edge] : model.passes) text += "{" + list(node) + ",\n " + list(edge) + "},\n";
  return text;
}

void run(Context& context, Arguments& arguments) {
  const bool own = !arguments.photos.empty();
  if (arguments.strokes.empty() == own || arguments.masks.empty() == own) {
    throw UsageError("--photos, --strokes and --masks go together");
  }
  if (!own) context.refuse({"--foreground", "--background"}, "needs --photos");
  const std::size_t scenes = own && !context.typed("--scenes") ? 0 : arguments.scenes;
  const OutputFile output = context.output(arguments.output);
  const std::optional<OutputFile> source =
      arguments.source.empty() ? std::nullopt : std::optional(context.output(arguments.source));

  arguments.options.parallel = context.parallel();
  SegmentTrainer trainer(arguments.options);
  const std::size_t photos = own ? add_photos(context, arguments, trainer) : 0;
  SegmentModel model;
  {
    ProgressBar bar = context.progress_bar();
    for (std::size_t scene = 0; scene < scenes; ++scene) {
      bar.show(0, "painting scenes");
      trainer.add(generate_scene(arguments.seed + scene));
    }
    model = train_to_end(std::move(trainer), bar);
  }
  output.write(write_model(model));
  if (source) source->write(as_source(model));
  warn_unless_converged(model.convergence);
  Report report = describe(model);
  report.json.update({{"photos", photos}, {"scenes", scenes}});
  context.report(report.json, "Learned from " + count_of(photos, "photo") + " and " +
                                  count_of(scenes, "generated scene") + "\n" + report.text);
}

}  // namespace

Command train_segment_command() {
  const auto arguments = std::make_shared<Arguments>();
  SegmentOptions& options = arguments->options;
  Command command{"train-segment",
                  "Learn the weights of segment, on generated scenes or your own photos",
                  {"arcut train-segment --scenes 2 -o cutter.json",
                   "arcut train-segment --photos photos --strokes strokes --masks masks -o cutter.json"},
                  [arguments](Context& context) { run(context, *arguments); }};
  command.text("-o,--output", "MODEL", arguments->output, "Where to write the model").required = true;
  command.text("--source", "FILE", arguments->source, "Also write the weights as C++, to build them in");

  command.heading = "Examples (pictures match by name)";
  command.text("--photos", "FOLDER", arguments->photos, "PNG or JPEG");
  command.text("--strokes", "FOLDER", arguments->strokes, "As for segment");
  command.text("--masks", "FOLDER", arguments->masks,
               "White on the object, black around it, grey where unsure");
  command.whole("--scenes", arguments->scenes, {1, 100000},
                "Generated scenes; with --photos, none unless given");
  command.whole("--seed", arguments->seed, {}, "Of the first scene");
  arguments->input.add_to(command);

  command.heading = "Solver";
  command.choice("--loss", options.loss, loss_names(), "hinge is the structured SVM");
  command.real("--lambda", options.lambda, kPositive, "Regularisation");
  command.real("--gap", options.gap, kShare, "Stop at this relative duality gap");
  command.whole("--max-passes", options.max_iterations, {1}, "Stop after this many passes over the pictures");
  return command;
}

}  // namespace arcut::cli
