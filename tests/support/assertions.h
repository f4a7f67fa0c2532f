#pragma once

#include <QTest>

/// Fails, and shows the value, unless it lies from `low` to `high`.
#define VERIFY_BETWEEN(value, low, high)                                                                     \
    do {                                                                                                     \
        const double checkedValue = (value);                                                                 \
        QVERIFY2(checkedValue >= (low) && checkedValue <= (high),                                            \
                 qPrintable(QString(#value " is %1, not %2 to %3").arg(checkedValue).arg(low).arg(high)));   \
    } while (false)

#define VERIFY_NEAR(value, expected, tolerance)                                                              \
    VERIFY_BETWEEN(value, (expected) - (tolerance), (expected) + (tolerance))

/// Fails, and says why, if a referee has found anything wrong with a run.
#define VERIFY_SOUND(referee) QVERIFY2((referee).faults().empty(), (referee).faults().c_str())

/// Fails, and shows the first, if a simulation lists any.
#define VERIFY_NO_PROBLEM(simulation)                                                                        \
    QVERIFY2((simulation).problems().empty(), problemWith(simulation, {}).c_str())
