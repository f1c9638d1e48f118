// Recording what the solver does. Only listed arcs are traced, since a trace names edges by their ids.
#pragma once

#include <type_traits>

#include "arcut/flow/detail/arc_lists.hpp"
#include "arcut/flow/detail/ibfs.hpp"

namespace arcut::detail {

// Takes the place of the phase before, if that found no path.
void trace_phase(const ArcLists& graph, FlowTrace& trace);

// The path that is about to be taken. With only one tip, it has one half and no bridge.
void trace_path(const ArcLists& graph, int last_of_source, int bridge, int first_of_sink, FlowTrace& trace);

// What that path has done.
void trace_amount(const ArcLists& graph, double amount, FlowTrace& trace);

template <class Graph>
inline void Ibfs<Graph>::record_phase() {
  if constexpr (std::is_same_v<Graph, ArcLists>) {
    if (trace != nullptr) trace_phase(graph, *trace);
  }
}

template <class Graph>
inline void Ibfs<Graph>::record_path(int last_of_source, Arc bridge, int first_of_sink) {
  if constexpr (std::is_same_v<Graph, ArcLists>) {
    if (trace != nullptr) trace_path(graph, last_of_source, bridge, first_of_sink, *trace);
  }
}

template <class Graph>
inline void Ibfs<Graph>::finish_path(Amount amount) {
  if constexpr (std::is_same_v<Graph, ArcLists>) {
    if (trace != nullptr) trace_amount(graph, amount, *trace);
  }
}

}  // namespace arcut::detail
