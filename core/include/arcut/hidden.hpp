// Owns the state of a class whose header only names that state. Unlike a plain unique_ptr it carries its
// deleter, so the class needs no destructor or move operations of its own.
#pragma once

#include <memory>
#include <utility>

namespace arcut {

template <class State>
using Hidden = std::unique_ptr<State, void (*)(State*)>;

// Makes the state, in the one file that defines it.
template <class State, class... Arguments>
Hidden<State> make_hidden(Arguments&&... arguments) {
  return {new State{std::forward<Arguments>(arguments)...}, [](State* state) { delete state; }};
}

}  // namespace arcut
