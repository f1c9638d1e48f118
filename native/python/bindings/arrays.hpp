// NumPy arrays to and from the core's containers. They cross by the buffer protocol, so that one build serves
// NumPy 1 and 2.
#pragma once

#include <pybind11/pybind11.h>

#include <algorithm>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "arcut/error.hpp"
#include "arcut/matrix.hpp"

namespace arcut::python {

namespace py = pybind11;

inline py::object numpy(const char* name) {
  return py::module_::import("numpy").attr(name);
}

// An argument as C-ordered numbers. It is copied only if it is not so already, and never rounded to a whole
// number. `name` is for messages.
template <class T>
class Array {
 public:
  Array(py::handle given, std::string name) : name_(std::move(name)) {
    const py::object array = numpy("asarray")(given);
    const auto kind = array.attr("dtype").attr("kind").cast<std::string>();
    if (kind.find_first_of("biuf") == std::string::npos) throw Error{name_ + " must be an array of numbers"};
    const std::string type = py::format_descriptor<T>::format();
    owner_ = numpy("require")(array, type, "CA");
    const bool exact = std::is_floating_point_v<T> ||
                       numpy("can_cast")(array.attr("dtype"), type).template cast<bool>() ||
                       numpy("array_equal")(array, owner_).template cast<bool>();
    if (!exact) {
      throw Error{name_ + " must hold whole numbers from " + std::to_string(std::numeric_limits<T>::min()) +
                  " to " + std::to_string(std::numeric_limits<T>::max())};
    }
    const py::buffer_info buffer = py::buffer{owner_}.request();
    shape_.assign(buffer.shape.begin(), buffer.shape.end());
    values_ = {static_cast<const T*>(buffer.ptr), static_cast<std::size_t>(buffer.size)};
  }

  const py::object& owner() const { return owner_; }
  const std::vector<std::size_t>& shape() const { return shape_; }
  std::span<const T> values() const { return values_; }

  void require_axes(std::size_t axes) const {
    if (shape_.size() == axes) return;
    throw Error{name_ + " must be a " + std::to_string(axes) + "-D array, not " +
                std::to_string(shape_.size()) + "-D"};
  }

  std::vector<T> vector() const {
    require_axes(1);
    return {values_.begin(), values_.end()};
  }

  Matrix<T> matrix() const {
    require_axes(2);
    Matrix<T> copy(0, shape_[1]);
    copy.rows = shape_[0];
    copy.values.assign(values_.begin(), values_.end());
    return copy;
  }

 private:
  std::string name_;
  py::object owner_;
  std::vector<std::size_t> shape_;
  std::span<const T> values_;
};

// None is empty.
template <class T>
std::vector<T> optional_vector(py::handle given, const char* name) {
  return given.is_none() ? std::vector<T>() : Array<T>(given, name).vector();
}

// The number of edges, if the shapes of their ends and of the numbers called `name` agree on it.
template <class Index, class Weight>
std::size_t count_edges(const Array<Index>& edges, const Array<Weight>& weights, const std::string& name) {
  const std::size_t count = edges.values().size() / 2;
  if (!edges.values().empty() && edges.shape() != std::vector<std::size_t>{count, 2})
    throw Error("edges must have a row of two nodes for each edge");
  if (!weights.shape().empty() && weights.shape() != std::vector{count})
    throw Error{name + " must be one number, or one for each of the " + std::to_string(count) + " edges"};
  return count;
}

// Returns use(array) for the edges' ends. Both usual widths are read in place.
template <class Use>
auto with_ends(py::handle edges, const Use& use) {
  const py::object pairs = numpy("asarray")(edges);
  if (pairs.attr("itemsize").cast<int>() == 8) return use(Array<std::int64_t>(pairs, "edges"));
  return use(Array<std::int32_t>(pairs, "edges"));
}

// Edges or arcs, from pairs of nodes and the numbers called `name`.
template <class Link>
std::vector<Link> read_links(py::handle edges, py::handle weights, const std::string& name) {
  const Array<double> numbers(weights, name);
  return with_ends(edges, [&](const auto& ends) {
    std::vector<Link> links(count_edges(ends, numbers, name));
    const bool shared = numbers.shape().empty();
    for (std::size_t e = 0; e < links.size(); ++e) {
      const auto a = ends.values()[2 * e];
      const auto b = ends.values()[2 * e + 1];
      if (!std::in_range<int>(a) || !std::in_range<int>(b))
        throw Error("edge " + std::to_string(e) + " ends outside the graph");
      links[e] = {static_cast<int>(a), static_cast<int>(b), numbers.values()[shared ? 0 : e]};
    }
    return links;
  });
}

template <class T>
py::object to_array(const std::vector<T>& values) {
  py::object array = numpy("empty")(values.size(), py::format_descriptor<T>::format());
  std::copy(values.begin(), values.end(), static_cast<T*>(py::buffer(array).request(/*writable=*/true).ptr));
  return array;
}

template <class T>
py::object to_array(const Matrix<T>& matrix) {
  return to_array(matrix.values).attr("reshape")(matrix.rows, matrix.columns);
}

}  // namespace arcut::python
