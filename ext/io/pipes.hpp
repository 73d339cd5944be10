// Pipes, terminals and flock(), which all go through the ops of PHP's plain files.
#pragma once

namespace chime::ext {

void wrap_pipes();
void unwrap_pipes();

}  // namespace chime::ext
