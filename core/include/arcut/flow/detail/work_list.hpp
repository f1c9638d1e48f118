// A list of plain values for inner loops. Unlike a vector it leaves new elements unset, and can append on a
// condition without a branch, which a processor would mispredict half of the time.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <utility>

namespace arcut {

// Asks the system for huge pages. Faulting a large graph in by small ones takes longer than an easy cut.
void advise_huge_pages(void* memory, std::size_t bytes);

template <class T>
class WorkList {
 public:
  WorkList() = default;
  WorkList(const WorkList& other) {
    resize(other.size());
    std::copy(other.begin(), other.end(), begin());
  }
  WorkList(WorkList&& other) noexcept { swap(other); }
  WorkList& operator=(WorkList other) noexcept {
    swap(other);
    return *this;
  }
  ~WorkList() = default;

  void swap(WorkList& other) noexcept {
    values_.swap(other.values_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
  }

  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  T* data() const { return values_.get(); }
  T* begin() const { return data(); }
  T* end() const { return data() + size_; }
  T& operator[](std::size_t index) const { return data()[index]; }

  void clear() { size_ = 0; }
  void resize(std::size_t size) {
    if (size > capacity_) grow(size);
    size_ = size;
  }
  void assign(std::size_t size, const T& value) {
    clear();
    resize(size);
    std::fill(begin(), end(), value);
  }
  void push(const T& value) {
    *room_for(1) = value;
    ++size_;
  }
  T pop() { return data()[--size_]; }

  // Where up to `count` more may be written. `end_at` then says how many of them stay.
  T* room_for(std::size_t count) {
    if (size_ + count > capacity_) grow(size_ + count);
    return end();
  }
  void end_at(const T* end) { size_ = end - begin(); }

 private:
  static constexpr std::size_t kFewest = 64;
  using Values = std::unique_ptr<T[]>;

  [[gnu::noinline]] void grow(std::size_t needed) {
    const std::size_t capacity = std::max({needed, 2 * capacity_, kFewest});
    Values larger(new T[capacity]);
    advise_huge_pages(larger.get(), capacity * sizeof(T));
    std::copy(begin(), end(), larger.get());
    values_ = std::move(larger);
    capacity_ = capacity;
  }

  Values values_;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

}  // namespace arcut
