// Learns the passes in turn, each on the cuts that the passes before it make.
#include "arcut/error.hpp"
#include "arcut/tasks/graphs.hpp"
#include "arcut/tasks/segment.hpp"
#include "base/steps.hpp"
#include "tasks/segment/passes.hpp"

namespace arcut {
namespace {

using pictures::kCoarsePasses;

// An example at one size of its pyramid.
struct Layer {
  ColourPicture photo;
  pictures::StrokeMap marks;
  LabelMatrix mask;
};

// Strokes overrule the mask, as they will the cut.
GraphExample answered(GraphExample example, Labelling labels) {
  for (std::size_t node = 0; node < labels.size(); ++node) {
    if (example.known[node] != kUnknown) labels[node] = example.known[node];
  }
  example.labels = std::move(labels);
  return example;
}

// The two smallest levels of an example. A photo that is small already is both.
struct SmallCopy {
  Layer coarse;
  Layer fine;
  std::size_t factor = 1;
  LabelMatrix cut;  // by the passes learned so far

  GraphExample coarse_example(const pictures::CoarseGraph& graph) const {
    return answered(graph.example(coarse.marks, cut), coarse.mask.values);
  }

  // Bands are learned around the true outline. Around a cut that is far out, no band could be right, and such
  // pixels would drown the rest.
  GraphExample band_example() const {
    LabelMatrix outline = cut;
    for (std::size_t pixel = 0; pixel < outline.values.size(); ++pixel) {
      if (coarse.mask.values[pixel] != kUnknown && !near_cut(pixel))
        outline.values[pixel] = coarse.mask.values[pixel];
    }
    pictures::BandGraph band(fine.photo, fine.marks, factor, coarse.photo, outline);
    Labelling labels;
    for (const std::uint32_t pixel : band.pixels) labels.push_back(fine.mask.values[pixel]);
    return answered(band.example(1), std::move(labels));
  }

  // Whether the pixel touches both labels, in the cut and in the answer.
  bool near_cut(std::size_t pixel) const {
    const auto touches_both = [&](const LabelMatrix& labels) {
      const std::array<std::size_t, 4> around{pixel - 1, pixel + 1, pixel - cut.columns, pixel + cut.columns};
      return std::any_of(around.begin(), around.end(), [&](std::size_t other) {
        return other < labels.values.size() && labels.values[other] != labels.values[pixel];
      });
    };
    return touches_both(cut) && touches_both(coarse.mask);
  }
};

}  // namespace

struct SegmentTrainer::State {
  // Cuts each example by the pass before, and returns the graphs that this pass learns from.
  std::vector<GraphExample> graphs_of(std::size_t pass) {
    std::vector<GraphExample> graphs(examples.size());
    options.parallel(examples.size(), [&](std::size_t k) {
      SmallCopy& copy = examples[k];
      const pictures::CoarseGraph graph(copy.coarse.photo);
      if (pass > 0)
        copy.cut = pictures::cut_coarse(graph, model.passes[pass - 1], copy.coarse.marks, copy.cut);
      graphs[k] = pass < kCoarsePasses ? copy.coarse_example(graph) : copy.band_example();
    });
    return graphs;
  }

  Steps<> learn_passes() {
    has_begun = true;
    const GraphOptions graph_options{.loss = options.loss,
                                     .lambda = options.lambda,
                                     .label_noise = LabelNoise(),
                                     .gap = options.gap,
                                     .max_iterations = options.max_iterations,
                                     .parallel = options.parallel};
    const auto passes = static_cast<double>(model.passes.size());
    for (std::size_t pass = 0; pass < model.passes.size(); ++pass) {
      GraphTrainer trainer(graphs_of(pass), graph_options);
      while (!trainer.done()) {
        co_yield {};
        trainer.step();
        progress.convergence = trainer.progress().convergence;
        progress.fraction = (static_cast<double>(pass) + trainer.progress().fraction) / passes;
      }
      GraphModel learned = trainer.model();
      learned.weights.node.push_back(learned.intercept);
      model.passes[pass] = std::move(learned.weights);
      if (pass == 0 || learned.convergence.gap > model.convergence.gap)
        model.convergence = learned.convergence;
    }
    progress = {Progress::Stage::kDone, 1, model.convergence};
  }

  SegmentOptions options;
  std::vector<SmallCopy> examples;
  SegmentModel model = default_segment_model();
  Progress progress{Progress::Stage::kTraining};
  bool has_begun = false;
  Steps<> training = learn_passes();
};

SegmentTrainer::SegmentTrainer(SegmentOptions options) : state_(make_hidden<State>()) {
  state_->model.loss = options.loss;
  state_->model.lambda = options.lambda;
  state_->options = std::move(options);
}

void SegmentTrainer::add(const SegmentExample& example) {
  if (state_->has_begun) throw Error("examples cannot be added once training has begun");
  const pictures::Pyramid pyramid(example.photo);
  const std::vector<pictures::StrokeMap> marks = pyramid.marks(example.strokes);
  if (pictures::count_classes(marks.back()) > 2) {
    throw Error("training takes strokes of two classes; the weights then serve any number");
  }
  const std::vector<LabelMatrix> masks = pyramid.masks(example.mask);
  const auto level = [&](std::size_t k) { return Layer{pyramid.photos[k], marks[k], masks[k]}; };
  const std::size_t last = pyramid.factors.size();
  state_->examples.push_back(last == 0 ? SmallCopy{level(0), level(0)}
                                       : SmallCopy{level(last), level(last - 1), pyramid.factors.back()});
}

void SegmentTrainer::step() {
  if (state_->examples.empty()) throw Error("there is nothing to learn: no example was added");
  state_->training.step();
}

bool SegmentTrainer::done() const {
  return state_->training.done();
}

const Progress& SegmentTrainer::progress() const {
  return state_->progress;
}

SegmentModel SegmentTrainer::model() const {
  return state_->model;
}

}  // namespace arcut
