#include "ext/store/copy.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

namespace chime::ext::store {
namespace {

// The nodes made so far for strings and arrays that may turn up again, by their address.
class Copies {
public:
    struct Slot {
        const void* source;
        Node* node;
    };

    Copies() = default;
    Copies(const Copies&) = delete;
    Copies& operator=(const Copies&) = delete;
    ~Copies() { std::free(slots_); }

    [[nodiscard]] CHIME_INLINE Node* find(const void* source) const {
        return slots_ != nullptr ? slot(source).node : nullptr;
    }

    [[nodiscard]] bool add(const void* source, Node* node) {
        if (count_ * 2 >= mask_ && !grow()) return false;
        slot(source) = {source, node};
        ++count_;
        return true;
    }

private:
    [[nodiscard]] CHIME_INLINE Slot& slot(const void* source) const {
        std::size_t index = (reinterpret_cast<std::uintptr_t>(source) * 0x9e3779b97f4a7c15ULL >> 32) & mask_;
        while (slots_[index].source != source && slots_[index].source != nullptr) index = (index + 1) & mask_;
        return slots_[index];
    }

    bool grow() {
        const std::size_t old_size = slots_ != nullptr ? mask_ + 1 : 0;
        const std::size_t size = std::max<std::size_t>(32, old_size * 4);
        auto* grown = static_cast<Slot*>(std::calloc(size, sizeof(Slot)));
        if (grown == nullptr) return false;
        Slot* old = std::exchange(slots_, grown);
        mask_ = size - 1;
        for (std::size_t i = 0; i < old_size; ++i) {
            if (old[i].source != nullptr) slot(old[i].source) = old[i];
        }
        std::free(old);
        return true;
    }

    Slot* slots_ = nullptr;
    std::size_t mask_ = 0;
    std::size_t count_ = 0;
};

class Copier {
public:
    Copier(Nodes& nodes, const HashTable* objects, std::size_t budget)
        : nodes_(nodes), objects_(objects), budget_(budget) {}

    Failure run(zval* source, zval& result) {
        Node::Shape holder{};
        if (!copy(source, result, objects_ != nullptr ? kMaxDepth + 1 : kMaxDepth, holder)) {
            nodes_.free_chunks(first_);
        } else if (first_ != nullptr) {
            first_->value_size = size_;
            // An entry is no parent: the pin is its reference.
            Node::of(Z_COUNTED(result)).shape.parents = 0;
            GC_SET_REFCOUNT(Z_COUNTED(result), 1);
        }
        return failure_;
    }

private:
    // Also the most that a script keeps alive by holding one small part of a large value.
    static constexpr std::size_t kChunkSize = 8192;
    static constexpr std::uint16_t kUnfinished = UINT16_MAX;

    std::nullptr_t fail(Failure failure) {
        failure_ = failure;
        return nullptr;
    }

    // The root and large nodes get chunks of their own. The others grow with the value, so a small one wastes little.
    CHIME_NOINLINE Chunk* add_chunk(std::size_t needed) {
        const bool alone = first_ == nullptr || needed > kChunkSize / 8;
        needed += sizeof(Chunk);
        if (needed > budget_ - size_) return fail(Failure::kFull);
        const std::size_t wanted = alone ? needed : std::max(needed, std::min(kChunkSize, 128 + size_ / 2));
        Chunk* chunk = nodes_.allocate(std::min(wanted, budget_ - size_));
        if (chunk == nullptr) return fail(Failure::kNoMemory);
        size_ += chunk->size;
        if (first_ == nullptr) {
            first_ = chunk;
        } else {
            chunk->next = std::exchange(first_->next, chunk);
        }
        if (!alone) current_ = chunk;
        return chunk;
    }

    // `shared` is the source, if it may turn up again.
    CHIME_INLINE Node* add_node(std::size_t size, std::uint32_t type, const void* shared) {
        Chunk* chunk = current_ != nullptr && size <= current_->size - current_->used ? current_ : add_chunk(size);
        if (chunk == nullptr) return nullptr;
        auto* node = reinterpret_cast<Node*>(reinterpret_cast<char*>(chunk) + chunk->used);
        chunk->used += size;
        ++chunk->nodes;
        node->chunk = chunk;
        node->shape = {};
        GC_SET_REFCOUNT(node->payload(), 1);
        GC_TYPE_INFO(node->payload()) = type;
        return shared == nullptr || copies_.add(shared, node) ? node : fail(Failure::kNoMemory);
    }

    template <typename T>
    CHIME_INLINE static T* adopt(Node* node) {
        ++node->shape.parents;
        ++node->payload()->gc.refcount;
        return reinterpret_cast<T*>(node->payload());
    }

    // Interned strings are copied too: most end with the request, and opcache's end when it restarts.
    CHIME_INLINE zend_string* copy_string(const zend_string* source, bool referenced) {
        const bool shared = first_ != nullptr && (referenced || ZSTR_IS_INTERNED(source) || GC_REFCOUNT(source) > 1);
        Node* node = shared ? copies_.find(source) : nullptr;
        if (node != nullptr) return adopt<zend_string>(node);

        const std::size_t size = Node::string_size(ZSTR_LEN(source));
        node = add_node(size, GC_STRING, shared ? source : nullptr);
        if (node == nullptr) return nullptr;
        // This ends the string, and PHP compares whole words.
        std::memset(reinterpret_cast<char*>(node) + size - 8, 0, 8);
        auto* string = adopt<zend_string>(node);
        ZSTR_H(string) = ZSTR_H(source);
        ZSTR_LEN(string) = ZSTR_LEN(source);
        std::memcpy(ZSTR_VAL(string), ZSTR_VAL(source), ZSTR_LEN(source));
        return string;
    }

    Node* copy_array(zend_array* source, bool referenced, std::uint32_t levels) {
        const bool shared = referenced || GC_REFCOUNT(source) > 1;
        if (Node* node = shared ? copies_.find(source) : nullptr) {
            if (node->shape.height == kUnfinished) return fail(Failure::kRecursive);
            return node->shape.height <= levels ? node : fail(Failure::kTooDeep);
        }

        // Nobody adds to a shared array, so it needs no spare slots.
        const std::uint32_t count = zend_hash_num_elements(source);
        const std::uint32_t capacity = std::bit_ceil(std::max<std::uint32_t>(count, HT_MIN_SIZE));
        const bool packed = HT_IS_PACKED(source) && HT_IS_WITHOUT_HOLES(source);
        const std::uint32_t mask = packed ? HT_MIN_MASK : HT_SIZE_TO_MASK(capacity);
        const std::size_t data = HT_HASH_SIZE(mask) + count * (packed ? sizeof(zval) : sizeof(Bucket));
        Node* node = add_node(Node::array_size(data), Node::kArrayType, shared ? source : nullptr);
        if (node == nullptr) return nullptr;
        node->shape.height = kUnfinished;

        auto* array = reinterpret_cast<zend_array*>(node->payload());
        HT_FLAGS(array) = HASH_FLAG_STATIC_KEYS | (packed ? HASH_FLAG_PACKED : 0);
        array->nTableMask = mask;
        HT_SET_DATA_ADDR(array, array + 1);
        array->nNumUsed = array->nNumOfElements = count;
        array->nTableSize = capacity;
        array->nInternalPointer = 0;
        array->nNextFreeElement = source->nNextFreeElement;
        array->pDestructor = ZVAL_PTR_DTOR;

        Node::Shape below{};
        if (!(packed ? fill_list(source, array, levels - 1, below) : fill_map(source, array, levels - 1, below))) {
            return nullptr;
        }
        node->shape.height = below.height + 1;
        node->shape.has_objects = below.has_objects;
        return node;
    }

    CHIME_INLINE bool fill_list(zend_array* source, zend_array* array, std::uint32_t levels, Node::Shape& below) {
        HT_HASH_RESET_PACKED(array);
        for (std::uint32_t i = 0; i < array->nNumUsed; ++i) {
            if (!copy(&source->arPacked[i], array->arPacked[i], levels, below)) return false;
        }
        return true;
    }

    CHIME_INLINE bool fill_map(zend_array* source, zend_array* array, std::uint32_t levels, Node::Shape& below) {
        HT_HASH_RESET(array);
        std::uint32_t index = 0;
        zend_ulong hash = 0;
        zend_string* key = nullptr;
        zval* value = nullptr;
        ZEND_HASH_FOREACH_KEY_VAL(source, hash, key, value) {
            Bucket& bucket = array->arData[index];
            bucket.h = hash;
            bucket.key = nullptr;
            if (key != nullptr) {
                HT_FLAGS(array) = 0;
                bucket.key = copy_string(key, false);
                if (bucket.key == nullptr) return false;
            }
            if (!copy(value, bucket.val, levels, below)) return false;
            std::uint32_t& chain = HT_HASH(array, static_cast<std::uint32_t>(hash) | array->nTableMask);
            Z_NEXT(bucket.val) = std::exchange(chain, HT_IDX_TO_HASH(index++));
        }
        ZEND_HASH_FOREACH_END();
        return true;
    }

    // `levels` more arrays may nest from here. `below` gathers the shape of one array's elements.
    CHIME_INLINE bool copy(zval* source, zval& target, std::uint32_t levels, Node::Shape& below) {
        if (Z_TYPE_P(source) <= IS_DOUBLE) {
            ZVAL_COPY_VALUE(&target, source);
            return true;
        }
        if (Z_TYPE_P(source) == IS_STRING) return copy_string(source, target, false);
        return copy_other(source, target, levels, below);
    }

    CHIME_INLINE bool copy_string(zval* source, zval& target, bool referenced) {
        ZVAL_NEW_STR(&target, copy_string(Z_STR_P(source), referenced));
        return Z_STR(target) != nullptr;
    }

    bool copy_other(zval* source, zval& target, std::uint32_t levels, Node::Shape& below) {
        const bool referenced = Z_ISREF_P(source);
        ZVAL_DEREF(source);
        switch (Z_TYPE_P(source)) {
            case IS_STRING:
                return copy_string(source, target, referenced);
            case IS_ARRAY:
                if (levels == 0) {
                    fail(Failure::kTooDeep);
                } else if (zend_hash_num_elements(Z_ARR_P(source)) == 0 && Z_ARR_P(source)->nNextFreeElement <= 0) {
                    ZVAL_EMPTY_ARRAY(&target);
                    below.height = std::max<std::uint16_t>(below.height, 1);
                } else if (Node* node = copy_array(Z_ARR_P(source), referenced, levels)) {
                    ZVAL_ARR(&target, adopt<zend_array>(node));
                    below.height = std::max(below.height, node->shape.height);
                    below.has_objects |= node->shape.has_objects;
                }
                break;
            case IS_OBJECT:
                if (objects_ == nullptr || !zend_hash_index_exists(objects_, Z_OBJ_HANDLE_P(source))) {
                    fail(Failure::kObject);
                }
                ZVAL_PTR(&target, reinterpret_cast<void*>(std::uintptr_t{Z_OBJ_HANDLE_P(source)}));
                below.has_objects = true;
                break;
            case IS_RESOURCE:
                fail(Failure::kResource);
                break;
            default:
                ZVAL_COPY_VALUE(&target, source);
        }
        return failure_ == Failure::kNone;
    }

    Nodes& nodes_;
    const HashTable* objects_;
    std::size_t budget_;
    std::size_t size_ = 0;
    Chunk* first_ = nullptr;
    Chunk* current_ = nullptr;
    Copies copies_;
    Failure failure_ = Failure::kNone;
};

}  // namespace

Failure copy_value(Nodes& nodes, zval* source, const HashTable* objects, std::size_t budget, zval& result) {
    return Copier(nodes, objects, budget).run(source, result);
}

}  // namespace chime::ext::store
