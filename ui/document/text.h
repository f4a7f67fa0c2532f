#pragma once

// Words and numbers as the editor shows and reads them.

#include <QCoreApplication>
#include <QString>

#include <filesystem>
#include <optional>
#include <string_view>

namespace throng::ui {

/// The translation context of functions that belong to no class.
struct Text {
    Q_DECLARE_TR_FUNCTIONS(throng::ui::Text)
};

QString toQt(std::string_view text);
std::filesystem::path toPath(const QString& file);
QString fromPath(const std::filesystem::path& file);

/// The translation of a label or help text from core's property table.
QString translated(std::string_view text);

/// "Speed (m/s)", from a label and a unit in core's tables.
QString labelWithUnit(std::string_view label, std::string_view unit);

QString capitalised(const QString& text);

/// With at most this many decimals, and no trailing zeros.
QString numberText(double value, int decimals = 2);
QString metresText(double metres);

/// Minutes, seconds and hundredths.
QString clockText(double seconds);

/// With its frame: "0:08.00, frame 240".
QString timeText(double time, double fps);

QString frameRateText(double fps);

/// Takes a decimal comma as well as a point, in any locale.
std::optional<double> numberIn(QString text);

/// The same where a whole number is wanted, so that 10,000 and 10.000 are ten thousand.
std::optional<double> countIn(QString text);

/// A tooltip that shows the text as it is, whatever markup it holds.
QString plainTip(const QString& text);

/// A menu entry that shows the text as it is.
QString plainMenuText(QString text);

} // namespace throng::ui
