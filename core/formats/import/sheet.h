#pragma once

// CSV as spreadsheets save it.

#include "core/formats/import/import_file.h"

#include <QStringList>

#include <functional>
#include <vector>

namespace throng {

struct SheetRow {
    std::size_t line;
    QStringList cells; ///< Trimmed, and without the empty ones at the end.
};

struct Sheet {
    char separator;
    std::vector<SheetRow> rows; ///< None is empty.
};

/// Tries tabs, semicolons, commas and bars for the separator. The sheet begins at the first row that
/// `isStart` accepts with any of them, and is nothing if there is none. Throws InputError.
std::optional<Sheet> readSheet(const ImportFile& file,
                               const std::function<bool(const QStringList&)>& isStart);

/// Reads numbers with a decimal point or comma, and with or without marks between the thousands.
class SheetNumbers {
public:
    explicit SheetNumbers(char separator) : _separator(separator) {}

    /// Show it all cells that should be numbers first, so that it can tell what 1,234 means.
    void learnFrom(const QString& cell);

    bool isAmbiguous(const QString& cell) const;
    static std::optional<double> valueOf(const QString& cell);

private:
    char _separator;
    bool _hasDecimalPoints = false;
    bool _hasDecimalCommas = false;
};

} // namespace throng
