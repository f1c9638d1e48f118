#include "arcut/tasks/segment.hpp"

#include "bind.hpp"

namespace arcut::js {
namespace {

// The last photo's segmenter is kept, so further strokes are quick and JavaScript needs no handle.
LabelMatrix segment(ColourPicture photo, const LabelMatrix& strokes,
                    const std::optional<SegmentModel>& chosen) {
  struct Kept {
    ColourPicture photo;
    std::string model_file;
    Segmenter segmenter;
  };
  static std::optional<Kept> kept;

  const std::string model_file = chosen ? write_model(*chosen) : "";
  if (!kept || kept->photo != photo || kept->model_file != model_file) {
    kept.reset();
    kept = Kept{photo, model_file, Segmenter(std::move(photo), chosen ? *chosen : default_segment_model())};
  }
  return kept->segmenter.cut(strokes);
}

val strokes_with_notes(const ColourPicture& painted, const ColourPicture& photo,
                       const StrokeColours& colours) {
  const Strokes found = find_strokes(painted, photo, colours);
  return with_notes(to_js(found), found.notes);
}

int start_training(std::span<const SegmentExample> examples, SegmentOptions options) {
  SegmentTrainer trainer(std::move(options));
  for (const SegmentExample& example : examples) trainer.add(example);
  return start_training_job(std::move(trainer));
}

}  // namespace

EMSCRIPTEN_BINDINGS(segment) {
  bind<segment>("segment photo strokes ?model");
  bind<strokes_with_notes>("findStrokes painted photo ?colours");
  bind<start_training>("startSegmentTraining examples options");
}

}  // namespace arcut::js
