#include "ui/document/text.h"

#include <QLocale>
#include <QRegularExpression>

#include <cmath>

namespace throng::ui {

QString toQt(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

std::filesystem::path toPath(const QString& file) {
    return file.toStdU16String();
}

QString fromPath(const std::filesystem::path& file) {
    return QString::fromStdString(file.string());
}

QString translated(std::string_view text) {
    return QCoreApplication::translate("Properties", std::string(text).c_str());
}

QString labelWithUnit(std::string_view label, std::string_view unit) {
    return unit.empty() ? translated(label) : Text::tr("%1 (%2)").arg(translated(label), translated(unit));
}

QString capitalised(const QString& text) {
    return text.left(1).toUpper() + text.mid(1);
}

QString numberText(double value, int decimals) {
    QString text = QString::number(value, 'f', decimals);
    while (text.contains('.') && (text.endsWith('0') || text.endsWith('.')))
        text.chop(1);
    return text == "-0" ? "0" : text.replace('.', QLocale().decimalPoint());
}

QString metresText(double metres) {
    return Text::tr("%1 m").arg(numberText(metres));
}

QString clockText(double seconds) {
    const long long hundredths = std::llround(seconds * 100);
    return QString("%1:%2%3%4")
        .arg(hundredths / 6000)
        .arg(hundredths / 100 % 60, 2, 10, QChar('0'))
        .arg(QLocale().decimalPoint())
        .arg(hundredths % 100, 2, 10, QChar('0'));
}

QString timeText(double time, double fps) {
    return Text::tr("%1, frame %2").arg(clockText(time)).arg(qRound64(time * fps));
}

QString frameRateText(double fps) {
    return Text::tr("%1 fps").arg(numberText(fps, 3));
}

std::optional<double> numberIn(QString text) {
    bool isNumber = false;
    const double value = text.replace(QLocale().decimalPoint(), ".").replace(',', '.').toDouble(&isNumber);
    return isNumber && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

std::optional<double> countIn(QString text) {
    static const QRegularExpression groupMark(R"((?<=\d)[,. '](?=\d{3}\b))");
    return numberIn(text.remove(groupMark));
}

QString plainTip(const QString& text) {
    return text.isEmpty() ? text : "<qt>" + text.toHtmlEscaped().replace('\n', "<br>") + "</qt>";
}

QString plainMenuText(QString text) {
    return text.replace('&', "&&");
}

} // namespace throng::ui
