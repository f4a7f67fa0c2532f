#pragma once

#include <QCoreApplication>
#include <QTimer>
#include <QWidget>

class QLineEdit;
class QTreeView;

namespace throng::ui {

class Document;

/// Lists the actors of the level in hand, to select, rename, hide and lock them. A search covers all levels.
class OutlinePanel : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(throng::ui::OutlinePanel)

public:
    /// `say` is told why a name is refused.
    OutlinePanel(Document& document, std::function<void(const QString&)> say);

    void search();
    void renameSelected();

    QSize sizeHint() const override { return {220, 360}; }

private:
    class Model;

    void follow();
    void selectInDocument();
    void toggle(const QModelIndex& index);

    Document& _document;
    Model* _model;
    QLineEdit* _search;
    QTreeView* _list;
    QTimer _following;
    bool _isFollowing = false;
};

} // namespace throng::ui
