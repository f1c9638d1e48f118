#include "arcut/data/encode.hpp"
#include "arcut/tasks/fill.hpp"
#include "arcut/tasks/graphs.hpp"
#include "arcut/tasks/model.hpp"
#include "arcut/tasks/multi_label.hpp"
#include "arcut/tasks/segment.hpp"
#include "fuzz.hpp"

namespace arcut {
namespace {

// A model that loads must be safe to use.
void use(const MultiLabelModel& model) {
  unless_refused([&] { return predict(model, FeatureMatrix::dense(1, model.schema.width())); });
  unless_refused([&] { return strongest_features(model, 2); });
  Notes notes;
  for (const char* text : {"a,b,y\n1,u,p;q\n?,v,p\n", "1,2,3\n", "1,2 1:1 2:3\n"}) {
    unless_refused(
        [&] { return predict(model, matching_data(read_table(text, "t"), model.schema, notes).features); });
  }
}

void use(const GraphModel& model) {
  const GraphExample example{Matrix<float>(2, model.weights.node.size(), 1),
                             {{0, 1}},
                             Matrix<float>(1, model.weights.edge.size(), 1)};
  unless_refused([&] { return predict(model, example); });
}

void use(const FillModel& model) {
  unless_refused([&] { return predict(model, FeatureMatrix::dense(1, model.schema.width())); });
}

void use(const SegmentModel& model) {
  LabelMatrix strokes(4, 4, kUnknown);
  strokes.values.front() = 0;
  strokes.values.back() = 1;
  unless_refused([&] { return Segmenter({4, 4 * kPixelBytes}, model).cut(strokes); });
}

}  // namespace

void fuzz(std::string_view text) {
  const auto model = unless_refused([&] { return read_model(text); });
  if (!model) return;
  promise(read_model(write_model(*model)).index() == model->index());
  std::visit([](const auto& kind) { use(kind); }, *model);
}

}  // namespace arcut
