#include "arcut/tasks/segment.hpp"

#include <algorithm>
#include <cmath>

#include "arcut/error.hpp"
#include "bind.hpp"

namespace arcut::js {
namespace {

bool same_weights(const SegmentModel& one, const SegmentModel& other) {
  return std::equal(one.passes.begin(), one.passes.end(), other.passes.begin(), other.passes.end(),
                    [](const auto& a, const auto& b) { return a.node == b.node && a.edge == b.edge; });
}

// Strokes arrive as floats, because the converter lets a LabelMatrix hold only 0, 1 and -1.
LabelMatrix stroke_classes(const Matrix<float>& strokes) {
  LabelMatrix classes(strokes.rows, strokes.columns, kUnknown);
  for (std::size_t pixel = 0; pixel < strokes.values.size(); ++pixel) {
    const float mark = strokes.values[pixel];
    if (mark == kUnknown || std::isnan(mark)) continue;
    if (mark < 0 || mark >= kMaxStrokeClasses || mark != std::floor(mark)) {
      throw Error("a stroke must be a class from 0 to " + std::to_string(kMaxStrokeClasses - 1) +
                  ", or -1 for none");
    }
    classes.values[pixel] = static_cast<Label>(mark);
  }
  return classes;
}

// The last photo's segmenter is kept, so further strokes are quick and JavaScript needs no handle.
LabelMatrix segment(ColourPicture photo, const Matrix<float>& strokes,
                    const std::optional<SegmentModel>& chosen) {
  struct Kept {
    ColourPicture photo;
    SegmentModel model;
    Segmenter segmenter;
  };
  static std::optional<Kept> kept;

  const SegmentModel model = chosen ? *chosen : default_segment_model();
  if (!kept || kept->photo != photo || !same_weights(kept->model, model)) {
    kept.reset();
    kept = Kept{photo, model, Segmenter(std::move(photo), model)};
  }
  return kept->segmenter.cut(stroke_classes(strokes));
}

int start_training(std::span<const SegmentExample> examples, SegmentOptions options) {
  SegmentTrainer trainer(std::move(options));
  for (const SegmentExample& example : examples) trainer.add(example);
  return start_training_job(std::move(trainer));
}

}  // namespace

EMSCRIPTEN_BINDINGS(segment) {
  bind<segment>("segment photo strokes ?model");
  bind<find_strokes>("findStrokes painted photo colours");
  bind<start_training>("startSegmentTraining examples options");
}

}  // namespace arcut::js
