/* This is a generated file, edit the .stub.php file instead.
 * Stub hash: b5e1a59508ce2b0e4bc1be066eb70ad09072b9cd */

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(arginfo_Chime_after, 0, 2, Chime\\Timer, 0)
	ZEND_ARG_TYPE_INFO(0, seconds, IS_DOUBLE, 0)
	ZEND_ARG_TYPE_INFO(0, callback, IS_CALLABLE, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, preempt, _IS_BOOL, 0, "true")
ZEND_END_ARG_INFO()

#define arginfo_Chime_every arginfo_Chime_after

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(arginfo_Chime_cron, 0, 2, Chime\\Timer, 0)
	ZEND_ARG_TYPE_INFO(0, schedule, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, callback, IS_CALLABLE, 0)
	ZEND_ARG_OBJ_INFO_WITH_DEFAULT_VALUE(0, timezone, DateTimeZone, 1, "null")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, preempt, _IS_BOOL, 0, "true")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(arginfo_Chime_watchdog, 0, 1, Chime\\Timer, 0)
	ZEND_ARG_TYPE_INFO(0, seconds, IS_DOUBLE, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, signal, IS_LONG, 0, "9")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(arginfo_Chime_timer, 0, 1, Chime\\Timer, 0)
	ZEND_ARG_TYPE_INFO(0, seconds, IS_DOUBLE, 0)
ZEND_END_ARG_INFO()

#define arginfo_Chime_ticker arginfo_Chime_timer

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_MASK_EX(arginfo_Chime_select, 0, 1, MAY_BE_LONG|MAY_BE_STRING|MAY_BE_NULL)
	ZEND_ARG_TYPE_INFO(0, cases, IS_ARRAY, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, timeout, IS_DOUBLE, 1, "null")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_Chime_sleep, 0, 1, IS_VOID, 0)
	ZEND_ARG_TYPE_INFO(0, seconds, IS_DOUBLE, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_Chime_run, 0, 0, IS_VOID, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_Chime_timeout, 0, 2, IS_MIXED, 0)
	ZEND_ARG_TYPE_INFO(0, seconds, IS_DOUBLE, 0)
	ZEND_ARG_TYPE_INFO(0, work, IS_CALLABLE, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, grace, IS_DOUBLE, 0, "1.0")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_Chime_remaining, 0, 0, IS_DOUBLE, 1)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_Chime_critical, 0, 1, IS_MIXED, 0)
	ZEND_ARG_TYPE_INFO(0, work, IS_CALLABLE, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_Chime_now, 0, 0, IS_DOUBLE, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_Chime_thread_id, 0, 0, IS_LONG, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_Chime_on_error, 0, 1, IS_CALLABLE, 1)
	ZEND_ARG_TYPE_INFO(0, handler, IS_CALLABLE, 1)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_Chime_timers, 0, 0, IS_ARRAY, 0)
ZEND_END_ARG_INFO()

#define arginfo_Chime_stats arginfo_Chime_timers

ZEND_BEGIN_ARG_INFO_EX(arginfo_class_Chime_Timer___construct, 0, 0, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Chime_Timer_stop, 0, 0, _IS_BOOL, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Chime_Timer_reset, 0, 0, _IS_BOOL, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, seconds, IS_DOUBLE, 1, "null")
ZEND_END_ARG_INFO()

#define arginfo_class_Chime_Timer_wait arginfo_Chime_remaining

#define arginfo_class_Chime_Timer_isPending arginfo_class_Chime_Timer_stop

#define arginfo_class_Chime_Timer_remaining arginfo_Chime_remaining

#define arginfo_class_Chime_Timer_missed arginfo_Chime_thread_id

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(arginfo_class_Chime_Timer_getIterator, 0, 0, Iterator, 0)
ZEND_END_ARG_INFO()

#define arginfo_class_Chime_FakeClock___construct arginfo_class_Chime_Timer___construct

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(arginfo_class_Chime_FakeClock_start, 0, 0, Chime\\FakeClock, 0)
	ZEND_ARG_OBJ_INFO_WITH_DEFAULT_VALUE(0, at, DateTimeInterface, 1, "null")
ZEND_END_ARG_INFO()

#define arginfo_class_Chime_FakeClock_advance arginfo_Chime_sleep

#define arginfo_class_Chime_FakeClock_stop arginfo_Chime_run

ZEND_BEGIN_ARG_INFO_EX(arginfo_class_Chime_Cron___construct, 0, 0, 1)
	ZEND_ARG_TYPE_INFO(0, schedule, IS_STRING, 0)
	ZEND_ARG_OBJ_INFO_WITH_DEFAULT_VALUE(0, timezone, DateTimeZone, 1, "null")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(arginfo_class_Chime_Cron_next, 0, 1, DateTimeImmutable, 0)
	ZEND_ARG_OBJ_INFO(0, after, DateTimeInterface, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_INFO_EX(arginfo_class_Chime_ThreadStore___construct, 0, 0, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, name, IS_STRING, 0, "\'default\'")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Chime_ThreadStore_get, 0, 1, IS_MIXED, 0)
	ZEND_ARG_TYPE_INFO(0, key, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, default, IS_MIXED, 0, "null")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Chime_ThreadStore_set, 0, 2, IS_VOID, 0)
	ZEND_ARG_TYPE_INFO(0, key, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, value, IS_MIXED, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, ttl, IS_DOUBLE, 1, "null")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Chime_ThreadStore_has, 0, 1, _IS_BOOL, 0)
	ZEND_ARG_TYPE_INFO(0, key, IS_STRING, 0)
ZEND_END_ARG_INFO()

#define arginfo_class_Chime_ThreadStore_delete arginfo_class_Chime_ThreadStore_has

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Chime_ThreadStore_remember, 0, 2, IS_MIXED, 0)
	ZEND_ARG_TYPE_INFO(0, key, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, make, IS_CALLABLE, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, ttl, IS_DOUBLE, 1, "null")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_Chime_ThreadStore_increment, 0, 1, IS_LONG, 0)
	ZEND_ARG_TYPE_INFO(0, key, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, by, IS_LONG, 0, "1")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, ttl, IS_DOUBLE, 1, "null")
ZEND_END_ARG_INFO()

#define arginfo_class_Chime_ThreadStore_keys arginfo_Chime_timers

#define arginfo_class_Chime_ThreadStore_clear arginfo_Chime_run


ZEND_FUNCTION(Chime_after);
ZEND_FUNCTION(Chime_every);
ZEND_FUNCTION(Chime_cron);
ZEND_FUNCTION(Chime_watchdog);
ZEND_FUNCTION(Chime_timer);
ZEND_FUNCTION(Chime_ticker);
ZEND_FUNCTION(Chime_select);
ZEND_FUNCTION(Chime_sleep);
ZEND_FUNCTION(Chime_run);
ZEND_FUNCTION(Chime_timeout);
ZEND_FUNCTION(Chime_remaining);
ZEND_FUNCTION(Chime_critical);
ZEND_FUNCTION(Chime_now);
ZEND_FUNCTION(Chime_thread_id);
ZEND_FUNCTION(Chime_on_error);
ZEND_FUNCTION(Chime_timers);
ZEND_FUNCTION(Chime_stats);
ZEND_METHOD(Chime_Timer, __construct);
ZEND_METHOD(Chime_Timer, stop);
ZEND_METHOD(Chime_Timer, reset);
ZEND_METHOD(Chime_Timer, wait);
ZEND_METHOD(Chime_Timer, isPending);
ZEND_METHOD(Chime_Timer, remaining);
ZEND_METHOD(Chime_Timer, missed);
ZEND_METHOD(Chime_Timer, getIterator);
ZEND_METHOD(Chime_FakeClock, __construct);
ZEND_METHOD(Chime_FakeClock, start);
ZEND_METHOD(Chime_FakeClock, advance);
ZEND_METHOD(Chime_FakeClock, stop);
ZEND_METHOD(Chime_Cron, __construct);
ZEND_METHOD(Chime_Cron, next);
ZEND_METHOD(Chime_ThreadStore, __construct);
ZEND_METHOD(Chime_ThreadStore, get);
ZEND_METHOD(Chime_ThreadStore, set);
ZEND_METHOD(Chime_ThreadStore, has);
ZEND_METHOD(Chime_ThreadStore, delete);
ZEND_METHOD(Chime_ThreadStore, remember);
ZEND_METHOD(Chime_ThreadStore, increment);
ZEND_METHOD(Chime_ThreadStore, keys);
ZEND_METHOD(Chime_ThreadStore, clear);


static const zend_function_entry ext_functions[] = {
	ZEND_NS_FALIAS("Chime", after, Chime_after, arginfo_Chime_after)
	ZEND_NS_FALIAS("Chime", every, Chime_every, arginfo_Chime_every)
	ZEND_NS_FALIAS("Chime", cron, Chime_cron, arginfo_Chime_cron)
	ZEND_NS_FALIAS("Chime", watchdog, Chime_watchdog, arginfo_Chime_watchdog)
	ZEND_NS_FALIAS("Chime", timer, Chime_timer, arginfo_Chime_timer)
	ZEND_NS_FALIAS("Chime", ticker, Chime_ticker, arginfo_Chime_ticker)
	ZEND_NS_FALIAS("Chime", select, Chime_select, arginfo_Chime_select)
	ZEND_NS_FALIAS("Chime", sleep, Chime_sleep, arginfo_Chime_sleep)
	ZEND_NS_FALIAS("Chime", run, Chime_run, arginfo_Chime_run)
	ZEND_NS_FALIAS("Chime", timeout, Chime_timeout, arginfo_Chime_timeout)
	ZEND_NS_FALIAS("Chime", remaining, Chime_remaining, arginfo_Chime_remaining)
	ZEND_NS_FALIAS("Chime", critical, Chime_critical, arginfo_Chime_critical)
	ZEND_NS_FALIAS("Chime", now, Chime_now, arginfo_Chime_now)
	ZEND_NS_FALIAS("Chime", thread_id, Chime_thread_id, arginfo_Chime_thread_id)
	ZEND_NS_FALIAS("Chime", on_error, Chime_on_error, arginfo_Chime_on_error)
	ZEND_NS_FALIAS("Chime", timers, Chime_timers, arginfo_Chime_timers)
	ZEND_NS_FALIAS("Chime", stats, Chime_stats, arginfo_Chime_stats)
	ZEND_FE_END
};


static const zend_function_entry class_Chime_Timer_methods[] = {
	ZEND_ME(Chime_Timer, __construct, arginfo_class_Chime_Timer___construct, ZEND_ACC_PRIVATE)
	ZEND_ME(Chime_Timer, stop, arginfo_class_Chime_Timer_stop, ZEND_ACC_PUBLIC)
	ZEND_ME(Chime_Timer, reset, arginfo_class_Chime_Timer_reset, ZEND_ACC_PUBLIC)
	ZEND_ME(Chime_Timer, wait, arginfo_class_Chime_Timer_wait, ZEND_ACC_PUBLIC)
	ZEND_ME(Chime_Timer, isPending, arginfo_class_Chime_Timer_isPending, ZEND_ACC_PUBLIC)
	ZEND_ME(Chime_Timer, remaining, arginfo_class_Chime_Timer_remaining, ZEND_ACC_PUBLIC)
	ZEND_ME(Chime_Timer, missed, arginfo_class_Chime_Timer_missed, ZEND_ACC_PUBLIC)
	ZEND_ME(Chime_Timer, getIterator, arginfo_class_Chime_Timer_getIterator, ZEND_ACC_PUBLIC)
	ZEND_FE_END
};


static const zend_function_entry class_Chime_FakeClock_methods[] = {
	ZEND_ME(Chime_FakeClock, __construct, arginfo_class_Chime_FakeClock___construct, ZEND_ACC_PRIVATE)
	ZEND_ME(Chime_FakeClock, start, arginfo_class_Chime_FakeClock_start, ZEND_ACC_PUBLIC|ZEND_ACC_STATIC)
	ZEND_ME(Chime_FakeClock, advance, arginfo_class_Chime_FakeClock_advance, ZEND_ACC_PUBLIC)
	ZEND_ME(Chime_FakeClock, stop, arginfo_class_Chime_FakeClock_stop, ZEND_ACC_PUBLIC)
	ZEND_FE_END
};


static const zend_function_entry class_Chime_Cron_methods[] = {
	ZEND_ME(Chime_Cron, __construct, arginfo_class_Chime_Cron___construct, ZEND_ACC_PUBLIC)
	ZEND_ME(Chime_Cron, next, arginfo_class_Chime_Cron_next, ZEND_ACC_PUBLIC)
	ZEND_FE_END
};


static const zend_function_entry class_Chime_TimeoutException_methods[] = {
	ZEND_FE_END
};


static const zend_function_entry class_Chime_Cancelled_methods[] = {
	ZEND_FE_END
};


static const zend_function_entry class_Chime_ThreadStore_methods[] = {
	ZEND_ME(Chime_ThreadStore, __construct, arginfo_class_Chime_ThreadStore___construct, ZEND_ACC_PUBLIC)
	ZEND_ME(Chime_ThreadStore, get, arginfo_class_Chime_ThreadStore_get, ZEND_ACC_PUBLIC)
	ZEND_ME(Chime_ThreadStore, set, arginfo_class_Chime_ThreadStore_set, ZEND_ACC_PUBLIC)
	ZEND_ME(Chime_ThreadStore, has, arginfo_class_Chime_ThreadStore_has, ZEND_ACC_PUBLIC)
	ZEND_ME(Chime_ThreadStore, delete, arginfo_class_Chime_ThreadStore_delete, ZEND_ACC_PUBLIC)
	ZEND_ME(Chime_ThreadStore, remember, arginfo_class_Chime_ThreadStore_remember, ZEND_ACC_PUBLIC)
	ZEND_ME(Chime_ThreadStore, increment, arginfo_class_Chime_ThreadStore_increment, ZEND_ACC_PUBLIC)
	ZEND_ME(Chime_ThreadStore, keys, arginfo_class_Chime_ThreadStore_keys, ZEND_ACC_PUBLIC)
	ZEND_ME(Chime_ThreadStore, clear, arginfo_class_Chime_ThreadStore_clear, ZEND_ACC_PUBLIC)
	ZEND_FE_END
};


static const zend_function_entry class_Chime_StoreFullException_methods[] = {
	ZEND_FE_END
};

static zend_class_entry *register_class_Chime_Timer(zend_class_entry *class_entry_IteratorAggregate)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "Chime", "Timer", class_Chime_Timer_methods);
	class_entry = zend_register_internal_class_ex(&ce, NULL);
	class_entry->ce_flags |= ZEND_ACC_FINAL|ZEND_ACC_NO_DYNAMIC_PROPERTIES|ZEND_ACC_NOT_SERIALIZABLE;
	zend_class_implements(class_entry, 1, class_entry_IteratorAggregate);

	return class_entry;
}

static zend_class_entry *register_class_Chime_FakeClock(void)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "Chime", "FakeClock", class_Chime_FakeClock_methods);
	class_entry = zend_register_internal_class_ex(&ce, NULL);
	class_entry->ce_flags |= ZEND_ACC_FINAL|ZEND_ACC_NO_DYNAMIC_PROPERTIES|ZEND_ACC_NOT_SERIALIZABLE;

	return class_entry;
}

static zend_class_entry *register_class_Chime_Cron(void)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "Chime", "Cron", class_Chime_Cron_methods);
	class_entry = zend_register_internal_class_ex(&ce, NULL);
	class_entry->ce_flags |= ZEND_ACC_FINAL|ZEND_ACC_NO_DYNAMIC_PROPERTIES|ZEND_ACC_NOT_SERIALIZABLE;

	return class_entry;
}

static zend_class_entry *register_class_Chime_TimeoutException(zend_class_entry *class_entry_RuntimeException)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "Chime", "TimeoutException", class_Chime_TimeoutException_methods);
	class_entry = zend_register_internal_class_ex(&ce, class_entry_RuntimeException);
	class_entry->ce_flags |= ZEND_ACC_FINAL|ZEND_ACC_NO_DYNAMIC_PROPERTIES;

	return class_entry;
}

static zend_class_entry *register_class_Chime_Cancelled(zend_class_entry *class_entry_Error)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "Chime", "Cancelled", class_Chime_Cancelled_methods);
	class_entry = zend_register_internal_class_ex(&ce, class_entry_Error);
	class_entry->ce_flags |= ZEND_ACC_FINAL|ZEND_ACC_NO_DYNAMIC_PROPERTIES;

	return class_entry;
}

static zend_class_entry *register_class_Chime_ThreadStore(void)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "Chime", "ThreadStore", class_Chime_ThreadStore_methods);
	class_entry = zend_register_internal_class_ex(&ce, NULL);
	class_entry->ce_flags |= ZEND_ACC_FINAL|ZEND_ACC_NO_DYNAMIC_PROPERTIES|ZEND_ACC_NOT_SERIALIZABLE;

	return class_entry;
}

static zend_class_entry *register_class_Chime_StoreFullException(zend_class_entry *class_entry_RuntimeException)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "Chime", "StoreFullException", class_Chime_StoreFullException_methods);
	class_entry = zend_register_internal_class_ex(&ce, class_entry_RuntimeException);
	class_entry->ce_flags |= ZEND_ACC_FINAL|ZEND_ACC_NO_DYNAMIC_PROPERTIES;

	return class_entry;
}
