#pragma once

#include <QLocale>

class QObject;

namespace throng::ui {

/// Installs Qt's translation for the language, and `translations/throng_LANGUAGE.qm` from the program's data
/// folders, where there are such files. They stay in use for as long as `owner` lives.
void installTranslators(QObject& owner, const QLocale& locale = {});

} // namespace throng::ui
