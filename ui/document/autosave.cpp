#include "ui/document/autosave.h"

#include "core/formats/atomic_file.h"
#include "ui/document/document.h"
#include "ui/document/file_watch.h"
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

QByteArray contentOf(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

} // namespace

QString RecoveryCopy::originalFile() const {
    return QString::fromUtf8(contentOf(stem + ".origin"));
}

Fingerprint RecoveryCopy::originalFingerprint() const {
    return contentOf(stem + ".fingerprint").toULongLong();
}

QDateTime RecoveryCopy::savedAt() const {
    return QFileInfo(sceneFile()).lastModified();
}

void RecoveryCopy::remove() const {
    QFile::remove(sceneFile());
    QFile::remove(stem + ".origin");
    QFile::remove(stem + ".fingerprint");
}

std::vector<RecoveryCopy> abandonedCopies() {
    std::vector<RecoveryCopy> copies;
    for (const QFileInfo& file : recoveryFolder().entryInfoList({"*.throng"}, QDir::Files, QDir::Time))
        if (RecoveryCopy copy = copyCalled(file.completeBaseName()); copy.lock->tryLock())
            copies.push_back(std::move(copy));
    return copies;
}

Autosave::Autosave(const Document& document, const FileWatch& watch)
    : _document(document), _watch(watch), _copy(copyCalled(QUuid::createUuid().toString(QUuid::Id128))) {
    _writer.setMaxThreadCount(1);
    _timer.setSingleShot(true);
    connect(&_timer, &QTimer::timeout, this,
            [this] { _writer.activeThreadCount() > 0 ? _timer.start(delay) : write(); });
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
    if (!_leavesCopy)
        _copy.remove();
}

void Autosave::adopt(RecoveryCopy copy) {
    _writer.waitForDone();
    _copy.remove();
    _copy = std::move(copy);
}

void Autosave::leaveCopy() {
    _leavesCopy = _document.isModified();
    if (_leavesCopy)
        write();
    _writer.waitForDone();
}

void Autosave::write() {
    _writer.start([this, scene = std::make_shared<Scene>(_document.scene()),
                   annotation = std::make_shared<Annotation>(_document.annotation()), file = _document.file(),
                   fingerprint = _watch.known()] {
        try {
            recoveryFolder().mkpath(".");
            if (!_copy.lock->isLocked())
                _copy.lock->tryLock();
            writeFile(toPath(_copy.stem + ".origin"), file.toStdString());
            writeFile(toPath(_copy.stem + ".fingerprint"), std::to_string(fingerprint));
            saveScene(*scene, toPath(_copy.sceneFile()), *annotation);
        } catch (const WriteError& error) {
            emit failed(toQt(error.what()));
        }
    });
}

} // namespace throng::ui
