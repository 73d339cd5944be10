#include "ext/engine/loop_checks.hpp"

#include <span>

#include "ext/engine/jit.hpp"
#include "ext/engine/php.hpp"

namespace chime::ext {
namespace {

// It does next to nothing. It is PHP's own, because opcache's files may be read by a PHP without Chime.
constexpr char kCheck[] = "gc_enabled";

zend_ast_process_t previous_process = nullptr;

std::span<zend_ast*> children_of(zend_ast* node) {
    if (zend_ast_is_list(node)) return {zend_ast_get_list(node)->child, zend_ast_get_list(node)->children};
    if (!zend_ast_is_special(node)) return {node->child, zend_ast_get_num_children(node)};
    if (node->kind >= ZEND_AST_FUNC_DECL) return reinterpret_cast<zend_ast_decl*>(node)->child;
    return {};
}

// Null if the node is not a loop.
zend_ast** body_of(zend_ast* node) {
    switch (node->kind) {
        case ZEND_AST_DO_WHILE:
            return &node->child[0];
        case ZEND_AST_WHILE:
            return &node->child[1];
        case ZEND_AST_FOR:
        case ZEND_AST_FOREACH:
            return &node->child[3];
        default:
            return nullptr;
    }
}

bool may_end_trace(zend_ast* node) {
    switch (node->kind) {
        case ZEND_AST_CALL:
        case ZEND_AST_METHOD_CALL:
        case ZEND_AST_NULLSAFE_METHOD_CALL:
        case ZEND_AST_STATIC_CALL:
        case ZEND_AST_NEW:
        case ZEND_AST_INCLUDE_OR_EVAL:
        case ZEND_AST_TRY:
            return true;
        default:
            return body_of(node) != nullptr;
    }
}

// The statement may be null.
zend_ast* with_check(zend_ast* statement, const zend_ast* at) {
    const auto line = std::exchange(CG(zend_lineno), at->lineno);
    zend_ast* name = zend_ast_create_zval_from_str(zend_string_init(ZEND_STRL(kCheck), false));
    name->attr = ZEND_NAME_FQ;
    zend_ast* call = zend_ast_create_2(ZEND_AST_CALL, name, zend_ast_create_list_0(ZEND_AST_ARG_LIST));
    zend_ast* both = zend_ast_create_list_2(ZEND_AST_STMT_LIST, call, statement);
    CG(zend_lineno) = line;
    return both;
}

// It does not recurse, since only the compiler knows how to refuse a tree that is too deep for the stack.
void add_checks(zend_ast* root) {
    struct Visit {
        zend_ast* node;
        zend_ast* loop;  // the innermost of its function around it
    };
    constexpr zend_ast_attr kChecked = 1;  // PHP gives loops no attributes
    zend_stack pending;
    zend_stack_init(&pending, sizeof(Visit));
    const auto push = [&](const Visit& visit) { zend_stack_push(&pending, &visit); };
    for (push({root, nullptr}); !zend_stack_is_empty(&pending);) {
        auto [node, loop] = *static_cast<Visit*>(zend_stack_top(&pending));
        zend_stack_del_top(&pending);
        if (loop != nullptr && may_end_trace(node) && std::exchange(loop->attr, kChecked) != kChecked) {
            *body_of(loop) = with_check(*body_of(loop), loop);
        }
        if (body_of(node) != nullptr) loop = node;
        if (zend_ast_is_special(node)) loop = nullptr;
        for (zend_ast*& child : children_of(node)) {
            if (child == nullptr) continue;
            push({child, loop});
            if (child->kind == ZEND_AST_GOTO) child = with_check(child, child);
        }
    }
    zend_stack_destroy(&pending);
}

void process(zend_ast* root) {
    if (previous_process != nullptr) previous_process(root);
    // Only what opcache compiles can be traced, and only opcache delays binding.
    if ((CG(compiler_options) & ZEND_COMPILE_DELAYED_BINDING) && jit::traces()) add_checks(root);
}

}  // namespace

void install_loop_checks() {
    if (zend_hash_str_exists(CG(function_table), ZEND_STRL(kCheck))) {
        previous_process = std::exchange(zend_ast_process, process);
    }
}

void remove_loop_checks() {
    if (zend_ast_process == process) zend_ast_process = previous_process;
}

}  // namespace chime::ext
