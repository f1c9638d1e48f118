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

}  // namespace

void run(Context& context, SegmentArguments& arguments) {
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

}  // namespace arcut::cli
