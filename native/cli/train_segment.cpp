#include <filesystem>
#include <map>

#include "arcut/error.hpp"
#include "arcut/synthetic/scenes.hpp"
#include "commands.hpp"
#include "reports.hpp"
#include "stroke_input.hpp"
#include "training_options.hpp"

namespace arcut::cli {
namespace {

namespace fs = std::filesystem;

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

void run(Context& context, TrainSegmentArguments& arguments) {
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
  warn_unless_converged(model.convergence);
  Report report = describe(model);
  report.json.update({{"photos", photos}, {"scenes", scenes}});
  context.report(report.json, "Learned from " + count_of(photos, "photo") + " and " +
                                  count_of(scenes, "generated scene") + "\n" + report.text);
}

}  // namespace arcut::cli
