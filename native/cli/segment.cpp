#include "arcut/tasks/segment.hpp"

#include <algorithm>
#include <memory>

#include "arcut/error.hpp"
#include "commands.hpp"
#include "pictures/picture_files.hpp"
#include "reports.hpp"
#include "stroke_input.hpp"
#include "table_input.hpp"

namespace arcut::cli {
namespace {

struct Arguments {
  std::string photo;
  std::string strokes;
  std::string output;
  std::string model;
  std::string truth;
  StrokeInput input;
};

SegmentModel chosen_model(Context& context, const std::string& path) {
  if (path.empty()) return default_segment_model();
  Model model = load_model(context, path);
  if (auto* found = std::get_if<SegmentModel>(&model)) return std::move(*found);
  throw Error(display_name(path) + " is not a model for pictures; arcut train-segment makes one");
}

void run(Context& context, Arguments& arguments) {
  context.refuse({"--encoding"}, "is for text, not for pictures");
  const OutputFile output = context.output(arguments.output);
  SegmentModel model = chosen_model(context, arguments.model);
  SegmentExample example = arguments.input.read(context, arguments.photo, arguments.strokes, arguments.truth);
  const LabelMatrix mask = Segmenter(std::move(example.photo), std::move(model)).cut(example.strokes);
  output.write(encode_mask(mask));

  const auto kept = static_cast<std::size_t>(std::count(mask.values.begin(), mask.values.end(), 1));
  Report report{
      {{"width", mask.columns},
       {"height", mask.rows},
       {"foreground_pixels", kept},
       {"foreground", arguments.input.foreground()},
       {"background", arguments.input.background()}},
      "Foreground (" + arguments.input.foreground() + " against " + arguments.input.background() +
          "): " + fixed(100 * static_cast<double>(kept) / static_cast<double>(mask.values.size()), 1) +
          "% of " + std::to_string(mask.columns) + " x " + std::to_string(mask.rows) + " pixels\n"};
  if (!arguments.truth.empty()) {
    const double wrong = wrong_share(mask, example.mask);
    report.json["wrong"] = wrong;
    report.text += "Wrong: " + fixed(100 * wrong, 2) + "% of the scored pixels\n";
  }
  context.report(report.json, report.text);
}

}  // namespace

Command segment_command() {
  const auto arguments = std::make_shared<Arguments>();
  Command command{"segment",
                  "Cut an object out of a photo, from strokes on it and around it",
                  {"arcut segment photo.png strokes.png -o mask.png",
                   "arcut segment photo.png strokes.png --foreground '#ff0000' -o mask.png"},
                  [arguments](Context& context) { run(context, *arguments); }};
  command.argument("PHOTO", arguments->photo, "PNG or JPEG");
  command.argument("STROKES", arguments->strokes,
                   "Of the same size: on a clear or plain canvas, or on the photo");
  command.text("-o,--output", "PNG", arguments->output, "Where to write the mask, white on the object")
      .required = true;
  command.text("--model", "FILE", arguments->model, "From arcut train-segment [the built-in weights]");
  command.text("--truth", "MASK", arguments->truth, "Report the share of pixels that differ from this mask");
  arguments->input.add_to(command);
  return command;
}

}  // namespace arcut::cli
