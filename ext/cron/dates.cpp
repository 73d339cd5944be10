#include "ext/cron/dates.hpp"

namespace chime::ext {
namespace {

// Written at start-up only. Built-in classes are shared by all threads.
zend_function* construct_zone = nullptr;
zend_function* get_offset = nullptr;
zend_function* set_timezone = nullptr;

zend_function* find_method(zend_class_entry* type, std::string_view name) {
    return static_cast<zend_function*>(zend_hash_str_find_ptr(&type->function_table, name.data(), name.size()));
}

// zend_call_function() would do nothing while an exception is pending, and would run observers and the interrupt hook.
// The argument is only lent.
void call(zend_function* method, zend_object* self, zval* argument, zval* result) {
    zend_execute_data* frame =
        zend_vm_stack_push_call_frame(ZEND_CALL_TOP_FUNCTION | ZEND_CALL_HAS_THIS, method, 1, self);
    ZVAL_COPY_VALUE(ZEND_CALL_ARG(frame, 1), argument);
    frame->prev_execute_data = std::exchange(EG(current_execute_data), frame);
    ZVAL_NULL(result);
    method->internal_function.handler(frame, result);
    EG(current_execute_data) = frame->prev_execute_data;
    zend_vm_stack_free_call_frame(frame);
}

void call(zend_function* method, zend_object* self, zend_object* argument, zval* result) {
    zval lent;
    ZVAL_OBJ(&lent, argument);
    call(method, self, &lent, result);
}

zend_object* instantiate(zend_class_entry* type) {
    zval object;
    return Z_OBJ_P(php_date_instantiate(type, &object));
}

php_timezone_obj& new_zone() { return *php_timezone_obj_from_obj(instantiate(php_date_get_timezone_ce())); }

}  // namespace

void find_date_methods() {
    construct_zone = php_date_get_timezone_ce()->constructor;
    get_offset = find_method(php_date_get_timezone_ce(), "getoffset");
    set_timezone = find_method(php_date_get_immutable_ce(), "settimezone");
}

bool require_date_classes() {
    // disable_classes takes effect after start-up, and frees a class's methods.
    if (zend_hash_num_elements(&php_date_get_timezone_ce()->function_table) != 0 &&
        zend_hash_num_elements(&php_date_get_immutable_ce()->function_table) != 0) {
        return true;
    }
    zend_throw_error(nullptr, "Cron needs DateTimeZone and DateTimeImmutable; take them out of disable_classes");
    return false;
}

zend_object* default_zone() {
    timelib_tzinfo* rules = get_timezone_info();
    if (rules == nullptr) return nullptr;
    php_timezone_obj& zone = new_zone();
    zone.initialized = true;
    zone.type = TIMELIB_ZONETYPE_ID;
    zone.tzi.tz = rules;
    return &zone.std;
}

zend_object* copy_zone(zend_object* zone) {
    const php_timezone_obj& original = *php_timezone_obj_from_obj(zone);
    if (!original.initialized) {
        zend_throw_error(nullptr, "The DateTimeZone was not initialized by its constructor");
        return nullptr;
    }
    php_timezone_obj& copy = new_zone();
    copy.tzi = original.tzi;
    if (original.type == TIMELIB_ZONETYPE_ABBR) copy.tzi.z.abbr = estrdup(original.tzi.z.abbr);
    copy.type = original.type;
    copy.initialized = true;
    return &copy.std;
}

zend_object* zone_named(std::string_view name) {
    php_timezone_obj& zone = new_zone();
    zval argument;
    zval nothing;
    ZVAL_STRINGL(&argument, name.data(), name.size());
    call(construct_zone, &zone.std, &argument, &nothing);
    zval_ptr_dtor_str(&argument);
    if (EG(exception) == nullptr) return &zone.std;
    zend_clear_exception();
    OBJ_RELEASE(&zone.std);
    return nullptr;
}

PhpZone::PhpZone(zend_object* zone)
    : zone_(zone), moment_(php_date_obj_from_obj(instantiate(php_date_get_immutable_ce()))) {
    moment_->time = static_cast<timelib_time*>(ecalloc(1, sizeof(timelib_time)));
}

cron::Seconds PhpZone::offset(cron::Seconds time) const {
    if (constant_offset_) return *constant_offset_;
    moment_->time->sse = time;
    zval result;
    call(get_offset, zone_, &moment_->std, &result);
    const php_timezone_obj& zone = *php_timezone_obj_from_obj(zone_);
    if (zone.type != TIMELIB_ZONETYPE_ID || zone.tzi.tz->bit64.timecnt == 0) constant_offset_ = Z_LVAL(result);
    return Z_LVAL(result);
}

void PhpZone::make_date(cron::Seconds time, std::int64_t microseconds, zval* result) const {
    moment_->time->sse = time;
    moment_->time->us = microseconds;
    call(set_timezone, &moment_->std, zone_, result);
}

}  // namespace chime::ext
