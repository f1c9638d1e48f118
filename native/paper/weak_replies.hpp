// The paper expects approximate cuts to hurt ARC less than the structured SVM. This trains both on noisy
// pictures of several colours, with nothing but a given approximate cut as the adversary's reply: ARC through
// double oracle, as the paper proposes, and the SVM through one loss-augmented cut.
#pragma once

#include <array>
#include <cstdint>

#include "arcut/game/potts.hpp"
#include "arcut/learn/training.hpp"

namespace arcut::paper {

// Each starts from every node's own best class.
enum class Labeller : std::uint8_t {
  kExpansion,  // until no move gains
  kOneSweep,   // one expansion move a class
  kGreedy,     // one node at a time, until none gains: Besag's iterated conditional modes
};

constexpr std::array<std::string_view, 3> names_of(Labeller /*labeller*/) {
  return {"expansion", "one-sweep", "greedy"};
}

// In a game with no known nodes.
ClassLabelling label_with(Labeller labeller, const PottsGame& game);

struct WeakReplyOptions {
  std::size_t pictures = 20;
  std::size_t side = 6;
  std::size_t colours = 4;
  double noise = 0.8;
};

// Shares of wrong pixels on new pictures.
struct WeakReplyErrors {
  double by_expansion = 0;  // so that only training is weakened
  double by_same = 0;       // predicting with the labeller that trained
};

// The same seed gives the same pictures to every loss and labeller.
WeakReplyErrors train_with_weak_reply(Loss loss, Labeller labeller, const WeakReplyOptions& options,
                                      std::uint64_t seed, const ParallelFor& parallel = serial_for);

}  // namespace arcut::paper
