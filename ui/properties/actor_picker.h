#pragma once

#include "ui/document/actor_kinds.h"

#include <QComboBox>

namespace throng::ui {

class Document;

/// A combo box of actors, which lists them only when it is opened. It shows a caption rather than
/// the last choice, so it also serves as an "add" button.
class ActorPicker : public QComboBox {
public:
    ActorPicker(const Document& document, const QString& caption, ActorTest offers,
                std::function<void(ActorId)> picked);

    /// Puts an entry with this text first, which picks id 0.
    void offerNone(const QString& text);
    void setTicked(std::vector<ActorId> actors);

    void showPopup() override;

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    class Model;

    Model* _model;
    ActorTest _offers;
};

} // namespace throng::ui
