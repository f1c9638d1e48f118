#include <algorithm>
#include <cmath>

#include "arcut/data/graph_files.hpp"
#include "arcut/limits.hpp"
#include "base/wording.hpp"
#include "data/numbers.hpp"

namespace arcut {
namespace {

class DimacsReader {
 public:
  DimacsReader(std::string_view text, std::string_view name) : file_(text, name) {}

  Network read() {
    Lines lines(file_.text());
    while (const auto line = lines.next()) {
      rest_ = *line;
      read_line();
    }
    if (!declared_arcs_) file_.fail("the line \"p max NODES ARCS\" is missing");
    if (network_.source < 0) file_.fail("no line \"n NODE s\" names the source");
    if (network_.sink < 0) file_.fail("no line \"n NODE t\" names the sink");
    if (network_.arcs.size() < *declared_arcs_) {
      file_.fail("the file ends after " + std::to_string(network_.arcs.size()) + " of its " +
                 counted(*declared_arcs_, "arc"));
    }
    return std::move(network_);
  }

 private:
  [[noreturn]] void fail(const std::string& cause) const { file_.fail(rest_.data(), cause); }

  [[noreturn]] void expected(const std::string& what, std::string_view found) const {
    fail("expected " + what + ", but " + (found.empty() ? "the line ends" : "found " + cite(found)));
  }

  void read_line() {
    const std::string_view kind = take_word(rest_);
    if (kind.empty() || kind[0] == 'c') return;
    if (kind != "a" && kind != "n" && kind != "p") expected("a line that starts with c, p, n or a", kind);
    if (kind == "p") {
      read_problem();
    } else if (!declared_arcs_) {
      fail("the line \"p max NODES ARCS\" must come first");
    } else if (kind == "n") {
      read_terminal();
    } else {
      read_arc();
    }
    if (const std::string_view more = take_word(rest_); !more.empty()) expected("the end of the line", more);
  }

  std::size_t read_count(std::size_t limit, const std::string& things) {
    const std::string_view word = take_word(rest_);
    const auto count = parse_count(word);
    if (!count) expected("the number of " + things, word);
    file_.check_limit(word.data(), *count, limit, things);
    return static_cast<std::size_t>(*count);
  }

  void read_problem() {
    if (declared_arcs_) fail("there is a second \"p\" line");
    if (const std::string_view problem = take_word(rest_); problem != "max") expected("\"p max\"", problem);
    network_.nodes = static_cast<int>(read_count(kMaxNodes, "nodes"));
    declared_arcs_ = read_count(kMaxEdges, "arcs");
    // The count is only a claim; an arc's line takes at least this many bytes.
    constexpr std::size_t kShortestArc = 8;
    network_.arcs.reserve(std::min(*declared_arcs_, file_.text().size() / kShortestArc));
  }

  int read_node() {
    const std::string_view word = take_word(rest_);
    const auto node = parse_count(word);
    if (!node || *node == 0 || *node > static_cast<std::uint64_t>(network_.nodes)) {
      expected("a node from 1 to " + std::to_string(network_.nodes), word);
    }
    return static_cast<int>(*node - 1);
  }

  void read_terminal() {
    const int node = read_node();
    const std::string_view role = take_word(rest_);
    if (role != "s" && role != "t") expected("s or t", role);
    int& terminal = role == "s" ? network_.source : network_.sink;
    if (terminal >= 0) fail(role == "s" ? "there is a second source" : "there is a second sink");
    terminal = node;
    if (network_.source == network_.sink) fail("the source and the sink are the same node");
  }

  void read_arc() {
    if (network_.arcs.size() == *declared_arcs_)
      fail("the \"p\" line declares only " + counted(*declared_arcs_, "arc"));
    const int from = read_node();
    const int to = read_node();
    const std::string_view word = take_word(rest_);
    const auto capacity = parse_plain<double>(word);
    if (!capacity || !(*capacity >= 0)) expected("a capacity of 0 or more", word);
    if (std::isinf(*capacity) && std::any_of(word.begin(), word.end(), is_digit)) {
      fail("the capacity " + cite(word) + " is too large; write inf for no limit");
    }
    network_.arcs.push_back({from, to, *capacity});
  }

  TextFile file_;
  std::string_view rest_;  // of the current line
  Network network_{.source = -1, .sink = -1};
  std::optional<std::size_t> declared_arcs_;
};

}  // namespace

Network read_dimacs(std::string_view text, std::string_view name) {
  return DimacsReader(text, name).read();
}

}  // namespace arcut
