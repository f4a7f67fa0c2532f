#pragma once

#include <QCoreApplication>
#include <QObject>

class QLabel;
class QWidget;

namespace throng::ui {

class Document;

/// Shows a newcomer how to begin: the welcome page on an empty canvas, and then a line
/// with the next step until people have walked.
class Guide : public QObject {
    Q_DECLARE_TR_FUNCTIONS(throng::ui::Guide)

public:
    Guide(QWidget& canvas, const Document& document, QWidget* welcome);

    /// The card gives way to a tool that draws.
    void setDrawing(bool isDrawing);

    /// Nothing more is said until another scene is begun.
    void dismiss();

protected:
    /// Fits the line to the canvas.
    bool eventFilter(QObject* canvas, QEvent* event) override;

private:
    void update();
    QString nextStep() const;

    const Document& _document;
    QWidget* _card;
    QLabel* _step;
    bool _isDrawing = false;
    bool _isDismissed = false;
};

} // namespace throng::ui
