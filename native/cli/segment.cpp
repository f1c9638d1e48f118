#include "arcut/tasks/segment.hpp"

#include <algorithm>

#include "arcut/error.hpp"
#include "commands.hpp"
#include "pictures/picture_files.hpp"
#include "reports.hpp"
#include "stroke_input.hpp"
#include "table_input.hpp"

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

}  // namespace

void run(Context& context, SegmentArguments& arguments) {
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
  context.report(report.json, report.text);
}

}  // namespace arcut::cli
