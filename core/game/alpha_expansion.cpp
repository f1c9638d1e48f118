// Alpha-expansion, reduced as by Alahari, Kohli and Torr, "Reduce, reuse & recycle", CVPR 2008: Kovtun's cuts
// settle most nodes first. A move then sees only its candidates, the nodes whose edges could outweigh their
// evidence against α, and of those only the connected parts where something changed since α's last move.
#include <algorithm>
#include <cmath>
#include <limits>

#include "arcut/error.hpp"
#include "arcut/game/potts.hpp"
#include "game/adjacency.hpp"
#include "game/checks.hpp"
#include "game/two_cuts.hpp"

namespace arcut {
namespace {

constexpr int kOutside = -1;  // the place of a node that is no candidate
constexpr std::size_t kNever = std::numeric_limits<std::size_t>::max();

// A node's best class by its evidence alone, and the evidence for that and for the next best.
struct Favourite {
  int label = 0;
  double best = -std::numeric_limits<double>::infinity();
  double second = best;

  explicit Favourite(std::span<const double> evidence) {
    for (int next = 0; next < std::ssize(evidence); ++next) {
      second = std::max(second, std::min(best, evidence[next]));
      label = evidence[next] > best ? next : label;
      best = std::max(best, evidence[next]);
    }
  }

  double best_without(int alpha) const { return alpha == label ? second : best; }
};

}  // namespace

class AlphaExpansion::State {
 public:
  void start(const PottsGame& game, ExpansionOptions options, std::span<const int> labels) {
    game_ = &game;
    classes_ = static_cast<int>(game.classes());
    graph_.assign(game.nodes(), game.edges);
    favourites_.clear();
    open_.clear();
    labels_.resize(game.nodes());
    settled_.assign(game.nodes(), kUnknown);
    places_.assign(game.nodes(), kOutside);
    for (int node = 0; node < static_cast<int>(game.nodes()); ++node) {
      favourites_.emplace_back(game.unary.row(node));
      if (game.is_free(node)) {
        labels_[node] = labels.empty() ? favourites_.back().label : labels[node];
        open_.push_back(node);
      } else {
        labels_[node] = game.known[node];
        settled_[node] = game.known[node];
      }
    }
    changes_.clear();
    changes_seen_.assign(classes_, kNever);
    alpha_ = 0;
    settling_ = options.settle;
    sweeps_left_ = options.max_sweeps;
  }

  // Once every class has had a move since the last change, the next in turn is the first to know.
  bool converged() const { return open_.empty() || changes_seen_[alpha_] == changes_.size(); }
  bool done() const { return converged() || sweeps_left_ == 0; }
  const ClassLabelling& labels() const { return labels_; }

  void step(ExpansionMove* trace) {
    gather_candidates();
    build_move();
    solve_move();
    const int changed = apply_move();
    if (trace != nullptr) {
      *trace = {alpha_, settling_, candidates_, move_, cut_, changed, labels_, potential(*game_, labels_)};
    }
    if (++alpha_ < classes_) return;
    alpha_ = 0;
    if (!settling_) --sweeps_left_;
    settling_ = false;
  }

 private:
  // What a node has if it does not take α. Against the rest, that is the best of the rest.
  double evidence_to_stay(int node) const {
    return settling_ ? favourites_[node].best_without(alpha_) : game_->unary(node, labels_[node]);
  }

  void consider(int node) {
    if (places_[node] != kOutside || settled_[node] != kUnknown) return;
    if (!settling_ && labels_[node] == alpha_) return;
    const double gain = game_->unary(node, alpha_) - evidence_to_stay(node);
    if (gain + graph_.degree(node) <= 0) return;
    places_[node] = static_cast<int>(candidates_.size());
    candidates_.push_back(node);
    move_.unary.push_back(gain);
  }

  void consider_neighbours(int node) {
    for (const Adjacency::Arc& arc : graph_.arcs(node)) consider(arc.head);
  }

  void gather_candidates() {
    candidates_.clear();
    move_.unary.clear();
    if (changes_seen_[alpha_] == kNever) {
      for (const int node : open_) consider(node);
      return;
    }
    for (const int node : std::span(changes_).subspan(changes_seen_[alpha_])) {
      consider(node);
      consider_neighbours(node);
    }
    for (std::size_t next = 0; next < candidates_.size(); ++next) consider_neighbours(candidates_[next]);
  }

  // An edge whose ends differ now costs w unless both take α. That is w/2 for each end that stays, and w/2
  // if just one does, so the move is a two-class game. Against the rest, all that is not α is alike.
  void build_move() {
    const ClassLabelling& held = settling_ ? settled_ : labels_;
    move_.edges.clear();
    for (int place = 0; place < std::ssize(candidates_); ++place) {
      const int node = candidates_[place];
      double gain = move_.unary[place];
      for (const auto& [head, weight] : graph_.arcs(node)) {
        const bool alike = settling_ || held[head] == held[node];
        const int other = places_[head];
        if (other != kOutside) {
          gain += alike ? 0 : weight / 2;
          if (place < other) move_.edges.push_back({place, other, alike ? weight : weight / 2});
        } else if (held[head] == alpha_) {
          gain += weight;
        } else if (alike) {
          gain -= weight;
        }
      }
      move_.unary[place] = gain;
    }
    for (const int node : candidates_) places_[node] = kOutside;
  }

  void solve_move() {
    const auto is_positive = [](double gain) { return gain > 0; };
    if (std::any_of(move_.unary.begin(), move_.unary.end(), is_positive)) {
      cuts_.cut(move_, 0, cut_);
      if (settling_ || gains_more_than_rounding()) return;
    }
    cut_.assign(candidates_.size(), 0);
  }

  // Moves that only rounding favours could undo each other for ever.
  bool gains_more_than_rounding() const {
    double scale = 0;
    for (std::size_t place = 0; place < cut_.size(); ++place) {
      if (cut_[place] == 1) scale += graph_.degree(candidates_[place]) + std::abs(move_.unary[place]);
    }
    return scale > 0 && !detail::is_residue(potential(move_, cut_), scale);
  }

  int apply_move() {
    int changed = 0;
    for (std::size_t place = 0; place < cut_.size(); ++place) {
      if (cut_[place] == 0) continue;
      const int node = candidates_[place];
      changed += labels_[node] != alpha_ ? 1 : 0;
      labels_[node] = alpha_;
      if (settling_) {
        settled_[node] = alpha_;
      } else {
        changes_.push_back(node);
      }
    }
    if (settling_) {
      std::erase_if(open_, [&](int node) { return settled_[node] != kUnknown; });
    } else {
      changes_seen_[alpha_] = changes_.size();
    }
    return changed;
  }

  const PottsGame* game_ = nullptr;
  int classes_ = 0;
  Adjacency graph_;
  std::vector<Favourite> favourites_;

  ClassLabelling labels_;
  ClassLabelling settled_;                 // the class of each known or settled node, else kUnknown
  std::vector<int> open_;                  // the other nodes
  std::vector<int> changes_;               // each node that an expansion moved, in order
  std::vector<std::size_t> changes_seen_;  // by class, how many there were after its last move
  int alpha_ = 0;
  bool settling_ = false;
  int sweeps_left_ = 0;

  std::vector<int> candidates_;
  std::vector<int> places_;  // of each node among the candidates
  Game move_;
  Labelling cut_;
  TwoCuts cuts_;
};

AlphaExpansion::AlphaExpansion() : state_(std::make_unique<State>()) {}
AlphaExpansion::AlphaExpansion(AlphaExpansion&&) noexcept = default;
AlphaExpansion& AlphaExpansion::operator=(AlphaExpansion&&) noexcept = default;
AlphaExpansion::~AlphaExpansion() = default;

void AlphaExpansion::start(const PottsGame& game, ExpansionOptions options, std::span<const int> labels) {
  game.validate();
  if (options.max_sweeps < 1) throw Error("alpha-expansion needs at least one sweep");
  if (!labels.empty()) require_one_each(game.nodes(), labels.size(), "labels to start from");
  validate_classes(labels, game.classes(), 0, "first label");
  state_->start(game, options, labels);
}

void AlphaExpansion::step(ExpansionMove* trace) {
  if (!done()) state_->step(trace);
}

bool AlphaExpansion::done() const {
  return state_->done();
}

bool AlphaExpansion::converged() const {
  return state_->converged();
}

const ClassLabelling& AlphaExpansion::labels() const {
  return state_->labels();
}

const ClassLabelling& AlphaExpansion::solve(const PottsGame& game, ExpansionOptions options,
                                            std::span<const int> labels) {
  start(game, options, labels);
  while (!done()) step();
  return this->labels();
}

}  // namespace arcut
