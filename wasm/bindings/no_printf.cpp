// Linked into the small modules in place of the two callers of printf, which is 4 KB of a page's download.
#include <cstdlib>

#include "base/wording.hpp"
#include "convert.hpp"

std::string arcut::short_number(double number) {
  return js::Input{js::Input{js::val(number)}.checked("shortNumber")}.text();
}

// libc++abi calls this to print a message when nothing catches an exception. bind.cpp catches them all.
extern "C" [[noreturn]] void abort_message(const char* /*format*/, ...) {
  std::abort();
}
