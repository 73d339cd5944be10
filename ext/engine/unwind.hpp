// Starting to unwind PHP code from outside it. All knowledge of opcodes is in unwind.cpp.
#pragma once

#include "ext/engine/php.hpp"

namespace chime::ext {

// Ends the script from wherever it stands, as exit() does. It may not return.
void exit_script();

}  // namespace chime::ext
