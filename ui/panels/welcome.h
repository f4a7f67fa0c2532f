#pragma once

#include <QCoreApplication>
#include <QFrame>

#include <functional>

class QLabel;
class QListWidget;

namespace throng::ui {

/// What an empty canvas offers: the ways to start, the recent files, and the examples as pictures.
class Welcome : public QFrame {
    Q_DECLARE_TR_FUNCTIONS(throng::ui::Welcome)

public:
    struct Offers {
        QList<QAction*> starts;
        QList<QAction*> examples; ///< Each has the name of its picture as its data.
        std::function<QStringList()> recentFiles;
        std::function<void(const QString&)> open;
    };

    explicit Welcome(Offers offers);

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override { return {}; }

protected:
    void showEvent(QShowEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    QWidget* startButtons();
    QListWidget* exampleList() const;
    void arrange();

    Offers _offers;
    QLabel* _steps;
    QWidget* _recentPart;
    QListWidget* _recent;
};

} // namespace throng::ui
