#include "ui/translation/translators.h"

#include <QCoreApplication>
#include <QLibraryInfo>
#include <QStandardPaths>
#include <QTranslator>

namespace throng::ui {

void installTranslators(QObject& owner, const QLocale& locale) {
    const auto install = [&](const QString& name, const QStringList& folders) {
        auto* translator = new QTranslator(&owner);
        if (std::any_of(folders.begin(), folders.end(),
                        [&](const QString& folder) { return translator->load(locale, name, "_", folder); }))
            QCoreApplication::installTranslator(translator);
    };
    install("qtbase", {QLibraryInfo::path(QLibraryInfo::TranslationsPath)});
    install("throng", QStandardPaths::locateAll(QStandardPaths::AppDataLocation, "translations",
                                                QStandardPaths::LocateDirectory));
}

} // namespace throng::ui
