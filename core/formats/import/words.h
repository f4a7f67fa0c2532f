#pragma once

// Finds words in the names of layers and blocks.

#include <QRegularExpression>

#include <string>

namespace throng {

/// Matches any of them as a whole word, or its plural.
inline QRegularExpression anyOf(const QString& words) {
    return QRegularExpression(R"((?<!\pL)()" + words + R"()s?(?!\pL))",
                              QRegularExpression::CaseInsensitiveOption);
}

/// What comes before the last $ or | is the name of another drawing.
inline QString ownNameIn(const std::string& name) {
    return QString::fromStdString(name.substr(name.find_last_of("$|") + 1));
}

inline QString wordsIn(const std::string& name) {
    static const QRegularExpression hump(R"((?<=\p{Ll})(?=\p{Lu}))");
    return ownNameIn(name).normalized(QString::NormalizationForm_C).replace(hump, " ");
}

} // namespace throng
