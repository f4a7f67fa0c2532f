#include "core/formats/picture/fonts.h"

#include <QDir>
#include <QGuiApplication>
#include <QLibraryInfo>

#include <array>
#include <clocale>
#include <cstdio>

namespace throng::picture {

bool provideFonts() {
    // Qt ends the program if the plug-in is missing.
    const QDir platforms(QLibraryInfo::path(QLibraryInfo::PluginsPath) + "/platforms");
    if (QCoreApplication::instance() == nullptr && !platforms.entryList({"*offscreen*"}).isEmpty()) {
        // A desktop's theme would look for a display.
        static std::array words{"throng", "-platform", "offscreen", "-platformtheme", "none"};
        static int count = words.size();
        // What Qt misses of a desktop session is no news on a server.
        const QtMessageHandler usual =
            qInstallMessageHandler([](QtMsgType type, const QMessageLogContext&, const QString& message) {
                if (type == QtFatalMsg)
                    std::fprintf(stderr, "%s\n", qPrintable(message));
            });
        // It lives to the end, since Qt's own statics may be gone before one of ours.
        [[maybe_unused]] static const auto* application =
            new QGuiApplication(count, const_cast<char**>(words.data()));
        qInstallMessageHandler(usual);
        std::setlocale(LC_NUMERIC, "C");
    }
    return qobject_cast<QGuiApplication*>(QCoreApplication::instance()) != nullptr;
}

} // namespace throng::picture
