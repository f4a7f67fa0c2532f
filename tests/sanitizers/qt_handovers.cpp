// Tells ThreadSanitizer of the order that Qt 6.4's thread pools and queued calls guarantee.
// The linker sends our calls of each function to `__wrap_NAME`, and `__real_NAME` is Qt's own.

#include <QEvent>
#include <QThreadPool>

#include <sanitizer/tsan_interface.h>

#include <array>
#include <cstdarg>
#include <utility>

namespace {

char queuedSignals;

bool beforeEvent(void** receiverAndEvent) {
    if (static_cast<QEvent*>(receiverAndEvent[1])->type() == QEvent::MetaCall)
        __tsan_acquire(&queuedSignals);
    return false;
}

const bool watchesEvents = QInternal::registerCallback(QInternal::EventNotifyCallback, beforeEvent);

/// Runs after what preceded its start, and before whoever finds the pool idle.
class Job : public QRunnable {
public:
    Job(QThreadPool* pool, std::function<void()> work) : _pool(pool), _work(std::move(work)) {}

    void run() override {
        __tsan_acquire(this);
        if (_pool->maxThreadCount() == 1)
            __tsan_acquire(_pool);
        std::exchange(_work, {})();
        __tsan_release(_pool);
    }

private:
    QThreadPool* _pool;
    std::function<void()> _work;
};

/// Whoever deletes it, as Qt does with a call that is never made, comes after its making.
struct Receipt {
    ~Receipt() { __tsan_acquire(slot); }

    QtPrivate::QSlotObjectBase* slot;
};

} // namespace

extern "C" {

void __wrap__ZN11QThreadPool5startESt8functionIFvvEEi(QThreadPool* pool, std::function<void()> work,
                                                      int priority) {
    auto* job = new Job(pool, std::move(work));
    __tsan_release(job);
    pool->start(job, priority);
}

bool __real__ZN11QThreadPool11waitForDoneEi(QThreadPool*, int);
bool __wrap__ZN11QThreadPool11waitForDoneEi(QThreadPool* pool, int milliseconds) {
    const bool isIdle = __real__ZN11QThreadPool11waitForDoneEi(pool, milliseconds);
    if (isIdle)
        __tsan_acquire(pool);
    return isIdle;
}

int __real__ZNK11QThreadPool17activeThreadCountEv(QThreadPool*);
int __wrap__ZNK11QThreadPool17activeThreadCountEv(QThreadPool* pool) {
    const int count = __real__ZNK11QThreadPool17activeThreadCountEv(pool);
    if (count == 0)
        __tsan_acquire(pool);
    return count;
}

void __real__ZN11QThreadPoolD1Ev(QThreadPool*);
void __wrap__ZN11QThreadPoolD1Ev(QThreadPool* pool) {
    __real__ZN11QThreadPoolD1Ev(pool);
    __tsan_acquire(pool);
}

bool __real__ZN11QMetaObject16invokeMethodImplEP7QObjectPN9QtPrivate15QSlotObjectBaseEN2Qt14ConnectionTypeEPv(
    QObject*, QtPrivate::QSlotObjectBase*, Qt::ConnectionType, void*);
bool __wrap__ZN11QMetaObject16invokeMethodImplEP7QObjectPN9QtPrivate15QSlotObjectBaseEN2Qt14ConnectionTypeEPv(
    QObject* receiver, QtPrivate::QSlotObjectBase* slot, Qt::ConnectionType type, void* result) {
    // Qt would let either thread delete the slot, by a count that the sanitizer cannot see.
    const auto call = [=, receipt = Receipt{slot}] {
        __tsan_acquire(slot);
        std::array arguments{result};
        slot->call(receiver, arguments.data());
        slot->destroyIfLastRef();
    };
    auto* caller = new QtPrivate::QFunctorSlotObjectWithNoArgs<decltype(call), void>(call);
    __tsan_release(slot);
    return __real__ZN11QMetaObject16invokeMethodImplEP7QObjectPN9QtPrivate15QSlotObjectBaseEN2Qt14ConnectionTypeEPv(
        receiver, caller, type, nullptr);
}

void __real__ZN11QMetaObject8activateEP7QObjectPKS_iPPv(QObject*, const QMetaObject*, int, void**);
void __wrap__ZN11QMetaObject8activateEP7QObjectPKS_iPPv(QObject* sender, const QMetaObject* type, int signal,
                                                        void** arguments) {
    __tsan_release(&queuedSignals);
    __real__ZN11QMetaObject8activateEP7QObjectPKS_iPPv(sender, type, signal, arguments);
}

int __clone(int (*)(void*), void*, int, void*, ...);

/// QProcess's child shares our memory until it runs its program. The sanitizer's own `clone` would take that
/// for a fork, and stop following the thread that started it.
int clone(int (*child)(void*), void* stack, int flags, void* argument, ...) noexcept {
    std::va_list rest;
    va_start(rest, argument);
    int* const descriptor = va_arg(rest, int*);
    va_end(rest);
    return __clone(child, stack, flags, argument, descriptor, nullptr, nullptr);
}

} // extern "C"
