// Scribble segmentation: one node a pixel, and the painted pixels known.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "arcut/parallel.hpp"
#include "arcut/picture.hpp"
#include "arcut/tasks/model.hpp"
#include "arcut/tasks/progress.hpp"

namespace arcut {

// Learned on generated scenes, by `arcut train-segment`.
SegmentModel default_segment_model();

// Keeps the work that depends on the photo alone, so that each further stroke costs less.
class Segmenter {
 public:
  explicit Segmenter(ColourPicture photo, SegmentModel model = default_segment_model());
  Segmenter(Segmenter&&) noexcept;
  Segmenter& operator=(Segmenter&&) noexcept;
  ~Segmenter();

  // `strokes` holds all strokes so far, one entry a pixel: 1 for foreground, 0 for background, else kUnknown.
  // Or it holds up to kMaxStrokeClasses classes from 0, in any order. Returns each pixel's class. Throws
  // Error unless there are two classes at least, and each up to the highest has a stroke.
  LabelMatrix cut(const LabelMatrix& strokes);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

struct SegmentExample {
  ColourPicture photo;
  LabelMatrix strokes;
  LabelMatrix mask;  // the answer; kUnknown where it is not scored

  ARCUT_FIELDS(photo, strokes, mask)
};

// The share of the mask's scored pixels that `found` has wrong.
double wrong_share(const LabelMatrix& found, const LabelMatrix& mask);

struct SegmentOptions {
  Loss loss = Loss::kArc;
  double lambda = 1e-4;
  double gap = 1e-2;  // relative
  int max_iterations = 300;
  ParallelFor parallel = serial_for;

  ARCUT_FIELDS(loss, lambda, gap, max_iterations)
};

// Add the examples, then step until done.
class SegmentTrainer {
 public:
  explicit SegmentTrainer(SegmentOptions options = {});
  SegmentTrainer(SegmentTrainer&&) noexcept;
  SegmentTrainer& operator=(SegmentTrainer&&) noexcept;
  ~SegmentTrainer();

  // Keeps only a small copy, however large the photo. Throws Error once training has begun.
  void add(const SegmentExample& example);

  void step();
  bool done() const;
  const Progress& progress() const;
  SegmentModel model() const;  // passes not yet learned have the default weights

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace arcut
