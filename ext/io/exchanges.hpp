// No crossed replies. A socket is in mid-exchange when the last thing done with it was a write, or part of a reply lies
// unread. Neither a callback nor the code that runs after a cancellation may read from such a socket.
#pragma once

#include "ext/thread.hpp"

namespace chime::ext {

// Before a read or write: false, with a warning or an Error, if it must fail.
bool admit_read(Thread& thread, Channel& channel);
bool admit_write(Thread& thread, Channel& channel);

// After one that moved bytes.
CHIME_INLINE void record(Thread& thread, Channel& channel, Channel::Op op) {
    Channel::Use& use = thread.in_callback ? channel.callback : channel.code;
    use = Channel::Use{++thread.sequence, EG(current_fiber_context), op};
    thread.streams.channels.move_to_front(channel);
    if (op == Channel::Op::kRead && !thread.in_callback) thread.streams.reading.move_to_front(channel);
}

// Makes every later read fail.
void spoil(Channel& channel);

// For work that is being cancelled, which began when the thread's `sequence` was `since`.
void abandon_exchanges(Thread& thread, std::uint64_t since);

// The same while a finally block of that work runs on, which may still complete an exchange of its own.
void doubt_exchanges(Thread& thread, std::uint64_t since);

// Around callbacks. Reading from a stream's buffer involves no op, so the buffers are made to look empty.
void hide_unread_replies(Thread& thread);
void reveal_unread_replies(Thread& thread);

// The Error for a callback that reads from a stream that the interrupted code is using.
void refuse_callback_read();

}  // namespace chime::ext
