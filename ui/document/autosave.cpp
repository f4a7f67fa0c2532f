#include "ui/document/autosave.h"

#include "core/formats/atomic_file.h"
#include "core/formats/scene_file.h"
#include "ui/document/document.h"
#include "ui/document/text.h"

#include <QDir>
#include <QStandardPaths>
#include <QUuid>

namespace throng::ui {
namespace {

/// From a change to its copy, in milliseconds.
constexpr int delay = 2000;

QDir recoveryFolder() {
    return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery";
}

RecoveryCopy copyCalled(const QString& name) {
    const QString stem = recoveryFolder().filePath(name);
    RecoveryCopy copy{stem, std::make_unique<QLockFile>(stem + ".lock")};
    // A lock is stale when its process is gone, and never by age.
    copy.lock->setStaleLockTime(0);
    return copy;
}

} // namespace

QString RecoveryCopy::originalFile() const {
    QFile origin(stem + ".origin");
    return origin.open(QIODevice::ReadOnly) ? QString::fromUtf8(origin.readAll()) : QString();
}

QDateTime RecoveryCopy::savedAt() const {
    return QFileInfo(sceneFile()).lastModified();
}

void RecoveryCopy::remove() const {
    QFile::remove(sceneFile());
    QFile::remove(stem + ".origin");
}

std::vector<RecoveryCopy> abandonedCopies() {
    std::vector<RecoveryCopy> copies;
    for (const QFileInfo& file : recoveryFolder().entryInfoList({"*.throng"}, QDir::Files, QDir::Time))
        if (RecoveryCopy copy = copyCalled(file.completeBaseName()); copy.lock->tryLock())
            copies.push_back(std::move(copy));
    return copies;
}

Autosave::Autosave(const Document& document)
    : _document(document), _copy(copyCalled(QUuid::createUuid().toString(QUuid::Id128))) {
    _writer.setMaxThreadCount(1);
    _timer.setSingleShot(true);
    connect(&_timer, &QTimer::timeout, this, &Autosave::write);
    connect(&document, &Document::statusChanged, this, [this] {
        if (!_document.isModified()) {
            _timer.stop();
            _writer.start([this] { _copy.remove(); });
        } else if (!_timer.isActive()) {
            _timer.start(delay);
        }
    });
}

Autosave::~Autosave() {
    _writer.waitForDone();
    _copy.remove();
}

void Autosave::adopt(RecoveryCopy copy) {
    _writer.waitForDone();
    _copy.remove();
    _copy = std::move(copy);
}

void Autosave::write() {
    if (_writer.activeThreadCount() > 0) {
        _timer.start(delay);
        return;
    }
    _writer.start([this, scene = std::make_shared<Scene>(_document.scene()), file = _document.file()] {
        try {
            recoveryFolder().mkpath(".");
            if (!_copy.lock->isLocked())
                _copy.lock->tryLock();
            AtomicFile origin(toPath(_copy.stem + ".origin"));
            origin.write(file.toStdString());
            origin.commit();
            saveScene(*scene, toPath(_copy.sceneFile()));
        } catch (const WriteError& error) {
            emit failed(toQt(error.what()));
        }
    });
}

} // namespace throng::ui
