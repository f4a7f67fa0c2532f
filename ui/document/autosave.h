#pragma once

#include <QDateTime>
#include <QLockFile>
#include <QThreadPool>
#include <QTimer>

namespace throng::ui {

class Document;

/// A copy of unsaved work in the user's data folder. Whoever holds its lock owns it, so a copy
/// whose lock can be had was left by an editor that crashed.
struct RecoveryCopy {
    QString stem; ///< Its files' path, without the suffix.
    std::unique_ptr<QLockFile> lock;

    QString sceneFile() const { return stem + ".throng"; }
    QString originalFile() const; ///< Empty if the scene had never been saved.
    QDateTime savedAt() const;
    void remove() const;
};

/// Those that no running editor owns, newest first.
std::vector<RecoveryCopy> abandonedCopies();

/// Keeps a recovery copy of the document for as long as that has unsaved changes.
class Autosave : public QObject {
    Q_OBJECT

public:
    explicit Autosave(const Document& document);
    ~Autosave() override;

    /// Carries on with a copy that the document was just recovered from.
    void adopt(RecoveryCopy copy);

signals:
    void failed(const QString& message);

private:
    void write();

    const Document& _document;
    RecoveryCopy _copy;
    QTimer _timer;
    QThreadPool _writer;
};

} // namespace throng::ui
