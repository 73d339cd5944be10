#include "ext/cron/job.hpp"

#include <new>

#include "ext/cron/schedule.hpp"

extern "C" {
#include "ext/date/php_date.h"
}

namespace chime::ext {

struct Job {
    ZonedSchedule schedule;
    std::optional<std::int64_t> run;  // in Unix seconds
    std::int64_t last_seen = 0;       // the wall clock
    zend_long missed = 0;
};

namespace {

constexpr Nanos kLookInterval = kSecond;

// A clock that goes back further than this was wrong, and the job does not wait for it to come round again.
constexpr std::int64_t kLongestRewind = std::int64_t{3} * 3600;

// Counting them takes a search each.
constexpr int kMostMissedCounted = 100000;

std::int64_t wall_seconds(const Thread& thread) { return thread.clock.wall_now() / kSecond; }

void plan(const Thread& thread, Job& job) {
    job.last_seen = wall_seconds(thread);
    job.run = job.schedule.next(job.last_seen);
}

Nanos time_to_look(const Thread& thread, const Job& job) {
    return std::min(time_to_run(thread, job), thread.clock.frozen() || !job.run ? kNever : kLookInterval);
}

void look_later(Thread& thread, TimerObject& self) {
    const Nanos delay = time_to_look(thread, *self.job);
    const Nanos now = thread.clock.now();
    self.enqueue(thread, later(now, delay), now);
}

}  // namespace

void start_job(Thread& thread, TimerObject& self, const zend_execute_data* call) {
    plan(thread, *self.job);
    self.arm(thread, time_to_look(thread, *self.job), call);
}

bool consume_job(Thread& thread, TimerObject& self) {
    Job& job = *self.job;
    const std::int64_t wall = wall_seconds(thread);
    const bool runs = job.run && *job.run <= wall;
    if (runs) {
        for (int count = 0;
             (job.run = job.schedule.next(count < kMostMissedCounted ? *job.run : wall)) && *job.run <= wall; ++count) {
            ++job.missed;
            ++thread.stats.missed;
        }
        ++thread.stats.fired;
        GC_ADDREF(&self.std);
    } else if (wall < job.last_seen - kLongestRewind) {
        plan(thread, job);
    }
    job.last_seen = wall;
    look_later(thread, self);
    return runs;
}

void restart_jobs(Thread& thread) {
    // Moving a timer changes its queue, so they are gathered first.
    HashTable jobs;
    zend_hash_init(&jobs, 0, nullptr, nullptr, false);
    for (const Lane lane : {kPreemptive, kCooperative}) {
        thread.lanes[lane].for_each([&](Timer& timer) {
            if (timer.flags & TimerObject::kCron) zend_hash_next_index_insert_ptr(&jobs, &TimerObject::of(timer));
        });
    }
    void* each = nullptr;
    ZEND_HASH_FOREACH_PTR(&jobs, each) {
        plan(thread, *static_cast<TimerObject*>(each)->job);
        look_later(thread, *static_cast<TimerObject*>(each));
    }
    ZEND_HASH_FOREACH_END();
    zend_hash_destroy(&jobs);
}

Nanos time_to_run(const Thread& thread, const Job& job) {
    return job.run && *job.run < kNever / kSecond ? time_left(*job.run * kSecond, thread.clock.wall_now()) : kNever;
}

zend_long missed_runs(const Job& job) { return job.missed; }

const zend_string* schedule_text(const Job& job) { return job.schedule.text(); }

void free_job(Job* job) {
    job->schedule.release();
    efree(job);
}

}  // namespace chime::ext

using namespace chime;
using namespace chime::ext;

CHIME_FUNCTION(cron) {
    zend_string* text = nullptr;
    zval* given = nullptr;
    zend_object* timezone = nullptr;
    bool preempt = true;
    ZEND_PARSE_PARAMETERS_START(2, 4)
    Z_PARAM_STR(text)
    Z_PARAM_ZVAL(given)
    Z_PARAM_OPTIONAL
    Z_PARAM_OBJ_OF_CLASS_OR_NULL(timezone, php_date_get_timezone_ce())
    Z_PARAM_BOOL(preempt)
    ZEND_PARSE_PARAMETERS_END();

    Thread& thread = Thread::current();
    TimerObject* self = TimerObject::create_with_callback(thread, given, preempt, return_value);
    ZonedSchedule schedule;
    if (self == nullptr || !schedule.assign(text, timezone)) RETURN_THROWS();
    if (const Nanos period = schedule.every()) {
        schedule.release();
        self->timer.period = period;
        self->arm(thread, period, execute_data);
        return;
    }
    self->job = new (emalloc(sizeof(Job))) Job{schedule, {}};
    self->timer.flags |= TimerObject::kCron;
    start_job(thread, *self, execute_data);
}
