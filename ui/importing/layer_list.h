#pragma once

#include "core/formats/import/roles.h"

#include <QWidget>

class QButtonGroup;
class QTreeWidget;

namespace throng::ui {

/// A plan's layers, and buttons that say what the selected ones become.
class LayerList : public QWidget {
    Q_OBJECT

public:
    LayerList();

    void fill(const Plan& plan, std::vector<LayerRole> roles);
    const std::vector<LayerRole>& roles() const { return _roles; }

    std::vector<std::size_t> selection() const;
    void select(std::optional<std::size_t> layer);

signals:
    void rolesChanged();
    void selectionChanged();

private:
    void showRoles();

    std::vector<LayerRole> _roles;
    QTreeWidget* _list;
    QButtonGroup* _buttons;
};

} // namespace throng::ui
