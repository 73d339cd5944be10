#include "ext/io/channel.hpp"

namespace chime::ext {

Streams::~Streams() {
    while (Channel* channel = channels.front()) {
        channel->stream->ops = channel->original;
        remove(*channel);
    }
}

void Streams::end_request() {
    for (Channel* channel = channels.front(); channel != nullptr;) {
        Channel& each = *std::exchange(channel, channel->by_use.next);
        if (!each.persistent) remove(each);
    }
    blocked = nullptr;
    closed = {};
}

void Streams::remove(Channel& channel) {
    channels.erase(channel);
    reading.erase(channel);
    delete &channel;
}

}  // namespace chime::ext
