// Scribble segmentation: one node a pixel, and the painted pixels known.
#pragma once

#include <cstdint>
#include <vector>

#include "arcut/hidden.hpp"
#include "arcut/parallel.hpp"
#include "arcut/picture.hpp"
#include "arcut/tasks/model.hpp"
#include "arcut/tasks/progress.hpp"

namespace arcut {

// Learned on generated scenes, by `arcut train-segment`.
SegmentModel default_segment_model();

// Keeps the work that depends on the photo alone, so that each further stroke costs less. A cut takes the
// whole photo at about 14,000 pixels, and at each larger size only a band along the outline.
class Segmenter {
 public:
  explicit Segmenter(ColourPicture photo, SegmentModel model = default_segment_model());

  // `strokes` holds all strokes so far, one entry a pixel: 1 for foreground, 0 for background, else kUnknown.
  // Or it holds up to kMaxStrokeClasses classes from 0, in any order. Returns each pixel's class. Throws
  // Error unless there are two classes at least, and each up to the highest has a stroke.
  LabelMatrix cut(const LabelMatrix& strokes);

 private:
  struct State;
  Hidden<State> state_;
};

// A photo with its strokes and its answer, to train on.
struct SegmentExample {
  ColourPicture photo;
  LabelMatrix strokes;
  LabelMatrix mask;  // the answer; kUnknown where it is not scored

  ARCUT_FIELDS(photo, strokes, mask)
};

// The share of the mask's scored pixels that `found` has wrong.
double wrong_share(const LabelMatrix& found, const LabelMatrix& mask);

// The settings of each pass, as in GraphOptions.
struct SegmentOptions {
  Loss loss = Loss::kArc;
  double lambda = 1e-4;
  double gap = 1e-2;  // relative
  int max_iterations = 300;
  ParallelFor parallel = serial_for;

  ARCUT_FIELDS(loss, lambda, gap, max_iterations)
};

// Add the examples, then step until done. It trains three graph models, on about 14,000 nodes an example.
class SegmentTrainer {
 public:
  explicit SegmentTrainer(SegmentOptions options = {});  // starts with no examples

  // Keeps only a small copy, however large the photo. Throws Error once training has begun.
  void add(const SegmentExample& example);

  void step();                       // does a short piece of the work
  bool done() const;                 // whether step() has nothing left to do
  const Progress& progress() const;  // how far the work has come
  SegmentModel model() const;        // passes not yet learned have the default weights

 private:
  struct State;
  Hidden<State> state_;
};

}  // namespace arcut
