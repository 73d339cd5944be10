// The code that a callback interrupts: whether it can bear that now, and the state that it must find unchanged.
#pragma once

#include "ext/engine/stand_in.hpp"

namespace chime::ext {

void watch_collector();
void unwatch_collector();

// False in the garbage collector, in an output handler, in the compiler, during exit() and in a signal's handler.
bool engine_allows_throw();

// False in the first four of those, in an autoloader and in an error handler.
bool engine_allows_callbacks();

// True in an error handler, at the one check just after it has returned, and after set_error_handler(null).
bool error_handler_is_unset();

// Lives on the C stack, around the callbacks.
class Interrupted {
public:
    static void startup();

    // Gives callbacks a clean slate, and a frame of their own that keeps their exceptions out of the interrupted one.
    void suspend();
    // Needs EG(exception) to be null.
    void resume();
    // In place of resume(), when a fatal error passes through.
    static void abandon();

private:
    zend_execute_data frame_;
    StandIn stand_in_;
    zend_object* exception_;
    const zend_op* opline_before_exception_;
    zend_error_handling handling_;
    zend_string* error_message_;
    zend_string* error_file_;
    int error_type_;
    int error_line_;
    int error_reporting_;
    int json_error_;
    int json_depth_;
    int json_max_depth_;
    int preg_error_;
    int errno_;
};

}  // namespace chime::ext
