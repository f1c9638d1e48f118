#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <string>

namespace arcut {

// It writes a thousand and a half as 1.000,5.
inline constexpr const char* kGerman = "de_DE.ISO-8859-1";

// Few machines have it installed, so it is compiled into the current folder, for LOCPATH to name.
inline void make_german_locale() {
  ASSERT_EQ(std::system((std::string("localedef -i de_DE -f ISO-8859-1 ./") + kGerman).c_str()), 0);
}

}  // namespace arcut
