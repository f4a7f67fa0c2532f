#pragma once

#include "core/scene/scene.h"

#include <QCoreApplication>
#include <QWidget>

class QTreeView;

namespace throng::ui {

class Document;

/// Lists the levels from the highest down, to take one in hand, and to rename, raise and hide them.
class LevelsPanel : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(throng::ui::LevelsPanel)

public:
    /// Each of `commands` gets a button. `say` is told why an entry is refused.
    LevelsPanel(Document& document, const QList<QAction*>& commands, std::function<void(const QString&)> say);

    void rename();

    /// The level that is listed at this place of the screen, or 0.
    ActorId levelAt(QPoint globalPlace) const;

    QSize sizeHint() const override;

private:
    class Model;

    void follow();
    void toggle(const QModelIndex& index);

    Document& _document;
    Model* _model;
    QTreeView* _list;
    bool _isFollowing = false;
};

} // namespace throng::ui
