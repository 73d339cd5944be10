#include "ext/store/nodes.hpp"

#include <algorithm>

namespace chime::ext::store {
namespace {

constexpr std::size_t kSmallValue = 1024;
constexpr std::size_t kBytesPerCredit = 64;

// Gives each node of a value the count and flags that it has when no script holds it.
void restore_counts(Chunk& first) {
    for (Chunk* chunk = &first; chunk != nullptr; chunk = chunk->next) {
        for (std::size_t offset = sizeof(Chunk); offset < chunk->used;) {
            Node& node = *reinterpret_cast<Node*>(reinterpret_cast<char*>(chunk) + offset);
            GC_SET_REFCOUNT(node.payload(), 1 + node.shape.parents);
            if (GC_TYPE(node.payload()) == IS_STRING) {
                GC_TYPE_INFO(node.payload()) = GC_STRING;
                offset += Node::string_size(ZSTR_LEN(reinterpret_cast<zend_string*>(node.payload())));
            } else {
                auto* array = reinterpret_cast<zend_array*>(node.payload());
                GC_TYPE_INFO(array) = Node::kArrayType;
                HT_SET_ITERATORS_COUNT(array, 0);
                offset += Node::array_size(HT_IS_PACKED(array) ? HT_PACKED_USED_SIZE(array) : HT_USED_SIZE(array));
            }
        }
    }
    first.requests = 0;
}

}  // namespace

Nodes::~Nodes() { sweep(true); }

Chunk* Nodes::allocate(std::size_t size) {
    auto* chunk = static_cast<Chunk*>(std::malloc(size));
    if (chunk == nullptr) return nullptr;
    *chunk = {nullptr, size, sizeof(Chunk), 0, 0, 0, 0};
    allocated_ += size;
    return chunk;
}

void Nodes::free_chunk(Chunk* chunk) {
    allocated_ -= chunk->size;
    std::free(chunk);
}

void Nodes::free_chunks(Chunk* first) {
    while (first != nullptr) free_chunk(std::exchange(first, first->next));
}

// PHP discards a request's heap without releasing what it holds, which leaves counts too high. That only delays the
// freeing of those nodes to the end of a request, so a large value is repaired just when it has to be: before a count
// could wrap around, and after a fatal error, which may have left an array marked as being visited.
void Nodes::first_read(const zval& value) {
    Chunk& first = first_chunk(value);
    if (first.read_in != 0) {
        const std::uint64_t most_leaked = std::uint64_t{first.requests} * (highest_peak_ / sizeof(void*));
        if (first.value_size <= kSmallValue || first.read_in <= last_unclean_ || most_leaked > (1U << 30)) {
            restore_counts(first);
        }
        GC_SET_REFCOUNT(Z_COUNTED(value), 1);
    }
    first.read_in = request_;
    ++first.requests;
}

void Nodes::drop(Node& root) {
    const std::size_t size = root.chunk->value_size;
    if (root.chunk->read_in == request_) {
        release(root, false);
    } else {
        free_chunks(root.chunk);
    }
    if (retired_ != nullptr) earn(size / kBytesPerCredit);
}

// For a node that has no parent and no entry.
void Nodes::release(Node& node, bool force) {
    if (!force && GC_REFCOUNT(node.payload()) > 1) {
        node.next_retired = std::exchange(retired_, &node);
        ++retired_count_;
        return;
    }
    if (GC_TYPE(node.payload()) == IS_ARRAY) {
        const auto let_go = [&](void* payload) {
            Node& child = Node::of(payload);
            --child.payload()->gc.refcount;
            if (--child.shape.parents == 0) release(child, force);
        };
        auto* array = reinterpret_cast<zend_array*>(node.payload());
        zend_string* key = nullptr;
        zval* value = nullptr;
        ZEND_HASH_FOREACH_STR_KEY_VAL(array, key, value) {
            if (key != nullptr) let_go(key);
            if (Z_REFCOUNTED_P(value)) let_go(Z_COUNTED_P(value));
        }
        ZEND_HASH_FOREACH_END();
    }
    if (--node.chunk->nodes == 0) free_chunk(node.chunk);
}

void Nodes::earn(std::size_t credit) {
    credit_ += credit;
    if (credit_ >= retired_count_) sweep();
}

void Nodes::sweep(bool force) {
    credit_ = retired_count_ = 0;
    for (Node* node = std::exchange(retired_, nullptr); node != nullptr;) {
        release(*std::exchange(node, node->next_retired), force);
    }
}

void Nodes::end_request(std::size_t peak, bool clean) {
    highest_peak_ = std::max(highest_peak_, peak);
    if (!clean) last_unclean_ = request_;
    ended_ = true;
    // A fatal error in the collector leaves counts too low.
    if (clean) sweep();
}

void Nodes::begin_request() {
    if (!std::exchange(ended_, false)) return;
    ++request_;
    sweep(true);
}

}  // namespace chime::ext::store
