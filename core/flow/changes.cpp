// Continuing a solve after terminal capacities were added.
#include "flow/arcs.hpp"

namespace arcut {

void MaxFlow::change_terminal(int node, double from_source, double to_sink) {
  if (stage_ == Stage::kCut) refuse(node, node);
  value_ += add_excess(nodes_[node], from_source, to_sink);
  changed_.push(node);
  prefetch_links(changed_, changed_.size());
}

void MaxFlow::take_changes(FlowTrace* trace) {
  // The levels are not worth mending after changes all over, or once they have crept too high: new roots join
  // at the frontier.
  if (changed_.size() > nodes_.size() / 4 ||
      std::max(trees_[kSource].depth, trees_[kSink].depth) > 2 * kLevel * nodes_.size()) {
    changed_.clear();
    plant_all();
  }
  scanning_.clear();
  for (const int node : changed_) {
    Place& place = places_[node];
    if (place.rank == kFree) continue;
    const double pulled = pull(side_of(place.rank), node);
    if (pulled > 0) {
      place.parent = kNone;
    } else if (place.parent == kNone) {
      orphans_.push(node);
    }
    if (pulled >= 0) continue;
    scanning_.push(node);
    prefetch_around(node);
  }
  adopt_orphans();
  finish_phase();
  while (!scanning_.empty()) {
    if (trace != nullptr) record_phase(*trace);
    const auto is_drained = [&](int node) { return drain(node, trace); };
    scanning_.end_at(std::remove_if(scanning_.begin(), scanning_.end(), is_drained));
    finish_phase();
  }
  const auto is_member = [&](int node) { return places_[node].rank != kFree; };
  plant({changed_.begin(), std::remove_if(changed_.begin(), changed_.end(), is_member)});
  changed_.clear();
}

// Changes are scattered, so nothing near them is in the cache.
[[gnu::always_inline]] inline void MaxFlow::prefetch_around(int node) const {
  for (const Link link : links(node)) {
    __builtin_prefetch(&edges_[link.arc >> 1]);
    __builtin_prefetch(&flows_[link.arc >> 1]);
    __builtin_prefetch(&places_[link.head()]);
    __builtin_prefetch(&nodes_[link.head()]);
    __builtin_prefetch(links_.data() + first_link_[link.head()]);
  }
}

// A node in one tree that now joins the other terminal ends paths itself. Returns false if it is lost for
// this phase.
bool MaxFlow::drain(int node, FlowTrace* trace) {
  const Side side = side_of(places_[node].rank);
  while (places_[node].rank != kFree && pull(side, node) < 0 && value_ < kUnbounded) {
    if ((places_[node].rank & kLost) != 0) return false;
    augment(side == kSource ? node : kNone, kNone, side == kSource ? kNone : node, trace);
  }
  return true;
}

}  // namespace arcut
