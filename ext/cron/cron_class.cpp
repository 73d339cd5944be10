#include "ext/cron/cron_class.hpp"

#include "ext/cron/dates.hpp"
#include "ext/cron/schedule.hpp"
#include "ext/engine/objects.hpp"

namespace chime::ext {
namespace {

struct CronObject {
    ZonedSchedule schedule;
    zend_object std;
};

ZonedSchedule& schedule_of(zend_object* object) { return object_of<CronObject>(object).schedule; }

void free_cron(zend_object* object) {
    schedule_of(object).release();
    zend_object_std_dtor(object);
}

HashTable* describe_cron(zend_object* object, int* is_temporary) {
    *is_temporary = 1;
    zval shown;
    array_init(&shown);
    if (const ZonedSchedule& schedule = schedule_of(object); schedule.text() != nullptr) {
        add_assoc_stringl(&shown, "schedule", ZSTR_VAL(schedule.text()), ZSTR_LEN(schedule.text()));
        add_assoc_object(&shown, "timezone", copy_zone(schedule.zone()));
    }
    return Z_ARR(shown);
}

}  // namespace

void set_up_cron_class(zend_class_entry* registered) {
    find_date_methods();
    set_up_class<CronObject>(registered, free_cron).get_debug_info = describe_cron;
}

}  // namespace chime::ext

using namespace chime;
using namespace chime::ext;

CHIME_METHOD(Cron, __construct) {
    zend_string* text = nullptr;
    zend_object* timezone = nullptr;
    ZEND_PARSE_PARAMETERS_START(1, 2)
    Z_PARAM_STR(text)
    Z_PARAM_OPTIONAL
    Z_PARAM_OBJ_OF_CLASS_OR_NULL(timezone, php_date_get_timezone_ce())
    ZEND_PARSE_PARAMETERS_END();

    ZonedSchedule& schedule = schedule_of(Z_OBJ_P(ZEND_THIS));
    if (schedule.text() != nullptr) {
        zend_throw_error(nullptr, "A Chime\\Cron cannot be constructed twice");
        RETURN_THROWS();
    }
    if (!schedule.assign(text, timezone)) RETURN_THROWS();
}

CHIME_METHOD(Cron, next) {
    zend_object* after = nullptr;
    ZEND_PARSE_PARAMETERS_START(1, 1)
    Z_PARAM_OBJ_OF_CLASS(after, php_date_get_interface_ce())
    ZEND_PARSE_PARAMETERS_END();

    const ZonedSchedule& schedule = schedule_of(Z_OBJ_P(ZEND_THIS));
    const timelib_time* start = php_date_obj_from_obj(after)->time;
    if (schedule.text() == nullptr || start == nullptr) {
        zend_throw_error(nullptr, "The %s was not initialized by its constructor", start ? "Chime\\Cron" : "date");
        RETURN_THROWS();
    }
    if (!schedule.next_date(start->sse, start->us, return_value)) {
        zend_argument_value_error(1, "has no later run within the supported years");
    }
}
