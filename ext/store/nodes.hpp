// The memory of stored strings and arrays, and when it returns. Only the owning thread touches it.
//
// A node is an ordinary reference-counted zend_string or zend_array, except that it lies in malloc'ed memory and that
// its count includes a pin. PHP thus never sees a count of 1, so it neither frees a node nor edits one in place. A node
// is not flagged persistent or interned: code that wants a string to outlive the request takes those flags as leave to
// keep the pointer, and copies any other.
//
// The nodes of one value share chunks. Once the value has left the store, each node dies when only its pin is left, and
// a chunk goes with its last node. Nothing here calls the engine or reads its globals.
#pragma once

#include "ext/engine/php.hpp"
#include "src/platform/compiler.hpp"

namespace chime::ext::store {

struct Chunk {
    Chunk* next;  // of the same value; stale once that has left the store
    std::size_t size;
    std::size_t used;  // this header included
    std::uint32_t nodes;

    // About the whole value, in the chunk of its root, which is the first.
    std::uint32_t requests;  // that have read it since its counts were exact
    std::uint64_t read_in;   // the last of them
    std::size_t value_size;
};

// Lies just before its string or array.
struct Node {
    struct Shape {
        std::uint32_t parents;  // the slots and keys of other nodes that point here
        std::uint16_t height;
        bool has_objects;
    };

    Chunk* chunk;
    union {
        Shape shape;
        Node* next_retired;  // once it has no parent and no entry
    };

    static Node& of(void* payload) { return static_cast<Node*>(payload)[-1]; }
    zend_refcounted* payload() { return reinterpret_cast<zend_refcounted*>(this + 1); }

    static std::size_t string_size(std::size_t length) { return sizeof(Node) + aligned(_ZSTR_STRUCT_SIZE(length)); }
    static std::size_t array_size(std::size_t data) { return sizeof(Node) + sizeof(zend_array) + data; }

    // The collector has no reason to buffer an array that cannot be part of a cycle.
    static constexpr std::uint32_t kArrayType = GC_ARRAY | (GC_NOT_COLLECTABLE << GC_FLAGS_SHIFT);

private:
    static std::size_t aligned(std::size_t size) { return (size + 7) & ~std::size_t{7}; }
};

class Nodes {
public:
    Nodes() = default;
    Nodes(const Nodes&) = delete;
    Nodes& operator=(const Nodes&) = delete;
    ~Nodes();

    // What the store is charged for a value.
    static std::size_t size_of(const zval& value) { return Z_REFCOUNTED(value) ? first_chunk(value).value_size : 0; }

    // Gives the script a reference to a stored value.
    CHIME_INLINE void lend(const zval& value, zval* result) {
        ZVAL_COPY_VALUE(result, &value);
        if (!Z_REFCOUNTED(value)) return;
        if (first_chunk(value).read_in != request_) first_read(value);
        GC_ADDREF(Z_COUNTED(value));
        if (retired_ != nullptr) earn(1);
    }

    // The store is done with a value.
    CHIME_INLINE void drop(const zval& value) {
        if (Z_REFCOUNTED(value)) drop(Node::of(Z_COUNTED(value)));
    }

    // Frees the retired nodes that nobody holds.
    void sweep() { sweep(false); }

    // `peak` is the most memory that the request had, and `clean` is false after a fatal error.
    void end_request(std::size_t peak, bool clean);
    // Frees what the last request left. That cannot be done at its end: PHP releases some strings, such as the names
    // of stream wrappers, after the last hook that an extension gets.
    void begin_request();

    // Null when memory has run out.
    Chunk* allocate(std::size_t size);
    void free_chunks(Chunk* first);
    // In the store or retired.
    [[nodiscard]] std::size_t allocated() const { return allocated_; }

private:
    static Chunk& first_chunk(const zval& value) { return *Node::of(Z_COUNTED(value)).chunk; }

    void first_read(const zval& value);
    void drop(Node& root);
    void release(Node& node, bool force);
    void earn(std::size_t credit);
    void sweep(bool force);
    void free_chunk(Chunk* chunk);

    std::size_t allocated_ = 0;
    Node* retired_ = nullptr;
    std::size_t retired_count_ = 0;
    std::size_t credit_ = 0;  // work done since the last sweep, which pays for the next

    std::uint64_t request_ = 1;
    std::uint64_t last_unclean_ = 0;
    std::size_t highest_peak_ = std::size_t{2} << 20;
    bool ended_ = false;
};

}  // namespace chime::ext::store
