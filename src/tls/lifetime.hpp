// Ending a thread's storage early, and ending all of it before the library is unloaded.
#pragma once

namespace chime::tls {

// How often a thread's values are swept when destructors keep making new ones.
inline constexpr int kDestructorRounds = 4;

// Does now what the calling thread's exit would do. The thread may use its ids again afterwards.
// Inside a resource's constructor, or a destructor that ends this thread's storage, it does nothing.
void free_thread() noexcept;

// Destroys every thread's values on the calling thread, ends every id and deletes the OS key; later use starts afresh.
// Other threads may live on or be exiting, but must not otherwise use chime::tls meanwhile. Not for use in a
// constructor or destructor that chime::tls runs.
void shutdown() noexcept;

// "pthread", "win32" or "portable".
const char* backend_name() noexcept;

}  // namespace chime::tls
