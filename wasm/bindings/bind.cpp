#include "bind.hpp"

#include <malloc.h>

#include <map>
#include <new>
#include <string_view>

#include "arcut/error.hpp"

namespace arcut::js {
namespace {

struct Function {
  val (*run)(Arguments&) = nullptr;
  std::vector<std::string> parameters;
};

std::map<std::string, Function>& functions() {
  static std::map<std::string, Function> all;
  return all;
}

std::map<int, std::unique_ptr<Job>>& jobs() {
  static std::map<int, std::unique_ptr<Job>> running;
  return running;
}

// An exception would reach JavaScript without its message, so it is returned as a value.
val call(const std::string& name, const val& values) {
  val outcome = val::object();
  try {
    const auto found = functions().find(name);
    if (found == functions().end())
      throw Error(name + " needs the whole library: import from 'arcut', not from 'arcut/lite'");
    Arguments arguments(values, found->second.parameters);
    outcome.set("value", found->second.run(arguments));
  } catch (const std::bad_alloc&) {
    outcome.set("error", "out of memory: WebAssembly has 2 GB, and the arcut command has no such limit");
  } catch (const std::exception& error) {
    outcome.set("error", std::string(error.what()));
  }
  return outcome;
}

val step_job(int id) {
  return jobs().at(id)->step();
}

bool job_done(int id) {
  return jobs().at(id)->done();
}

val job_result(int id) {
  return jobs().at(id)->result();
}

void end_job(int id) {
  jobs().erase(id);
}

std::size_t heap_in_use() {
  return mallinfo().uordblks;
}

}  // namespace

std::optional<Input> Arguments::next_input() {
  const std::string& name = names_.at(position_);
  const bool optional = name.starts_with('?');
  Input input{values_[position_++], nullptr, &name[optional ? 1 : 0]};
  if (optional && input.absent()) return std::nullopt;
  return input;
}

void add_function(const char* signature, val (*function)(Arguments&)) {
  std::vector<std::string> words(1);
  for (const char letter : std::string_view(signature)) {
    if (letter == ' ') {
      words.emplace_back();
    } else {
      words.back() += letter;
    }
  }
  functions()[words.front()] = {function, {words.begin() + 1, words.end()}};
}

int start(std::unique_ptr<Job> job) {
  static int last_id = 0;
  jobs()[++last_id] = std::move(job);
  return last_id;
}

EMSCRIPTEN_BINDINGS(calls) {
  emscripten::function("call", call);
  bind<step_job>("stepJob job");
  bind<job_done>("jobDone job");
  bind<job_result>("jobResult job");
  bind<end_job>("endJob job");
  bind<heap_in_use>("heapInUse");
}

}  // namespace arcut::js
