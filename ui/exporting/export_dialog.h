#pragma once

#include "core/direction/sightings.h"
#include "core/formats/export.h"
#include "ui/workspace/workspace.h"

#include <QCoreApplication>
#include <QDialog>

class QComboBox;
class QFormLayout;
class QLabel;
class QLineEdit;
class QPushButton;

namespace throng::ui {

/// Asks what to export, and how. It shows the options of the chosen format alone.
///
/// The frame rate belongs to the scene and the range to the timeline, so it starts from those. It remembers
/// the rest from the last time that it was accepted.
class ExportDialog : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(throng::ui::ExportDialog)

public:
    explicit ExportDialog(const Workspace& workspace);

    const ExportFormat& format() const;
    ExportOptions options() const;

    /// Null unless the export is of those whom the camera sees.
    std::shared_ptr<Sightings> sightings() const;

    double from() const;
    std::optional<double> to() const;

    void accept() override;

private:
    template <class Field>
    Field* addRow(const char* id, const QString& label, Field* field, const QString& tip);
    QComboBox* addChoice(const char* id, const QString& label, const QStringList& entries,
                         const QString& tip);
    QLineEdit* addText(const char* id, const QString& label, const QString& blank, const QString& tip);
    void addMotionRows();
    void addSpaceRows();
    void addPictureRows();

    /// Shows the rows that apply, and what is wrong with them.
    void review();
    QString fault() const;
    std::optional<Vec2> origin() const;

    /// 0 unless the export is seen through one.
    ActorId camera() const;

    const Workspace& _w;
    QFormLayout* _form;
    QComboBox* _format;
    QComboBox* _fps = nullptr;
    QLineEdit* _from = nullptr;
    QLineEdit* _to = nullptr;
    QComboBox* _people = nullptr;
    QLineEdit* _margin = nullptr;
    QComboBox* _level = nullptr;
    QComboBox* _unit = nullptr;
    QComboBox* _up = nullptr;
    QComboBox* _usdPeople = nullptr;
    QComboBox* _figures = nullptr;
    QComboBox* _origin = nullptr;
    QLineEdit* _originX = nullptr;
    QLineEdit* _originY = nullptr;
    QComboBox* _view = nullptr;
    QLineEdit* _size = nullptr;
    QLineEdit* _timeLapse = nullptr;
    QLabel* _note;
    QPushButton* _export = nullptr;
};

} // namespace throng::ui
