#pragma once

#include "ui/panels/character_forms.h"

#include <QCoreApplication>
#include <QTimer>
#include <QWidget>

class QComboBox;
class QScrollArea;
class QTabBar;

namespace throng::ui {

class CharacterPreview;

/// Adds and removes the scene's characters, and shows one of them with its clips, tints and bones.
class CharactersPanel : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(throng::ui::CharactersPanel)

public:
    /// Asks for a file to read, starting at a suggestion. Empty if the user gives up.
    using ChooseFile =
        std::function<QString(const QString& title, const QString& filter, const QString& suggestion)>;

    CharactersPanel(Document& document, CharacterShelf& shelf, ChooseFile chooseFile);

    /// Turns to the character that a problem is about.
    void goTo(const Problem& problem);

protected:
    void showEvent(QShowEvent* event) override;

private:
    /// All that the preview is made from.
    struct Shown {
        std::shared_ptr<const LoadedCharacter> loaded;

        std::vector<Tint> tints;
        int state;
        int person;

        bool operator==(const Shown&) const = default;
    };

    QLayout* listRow();
    QLayout* previewRow();
    CharacterInHand inHand() const { return {_document, _shelf, _index}; }
    QString chooseRig(const QString& suggestion) const;
    void addCharacter();
    void replaceFile();
    void addClipFromFile(ClipState state);
    void follow();
    void followPreview();
    void rebuild();
    void addFileRow(const CharacterInHand& hand);

    Document& _document;
    CharacterShelf& _shelf;
    ChooseFile _chooseFile;
    QComboBox* _list;
    QComboBox* _state;
    CharacterPreview* _preview;
    QTabBar* _pages;
    QScrollArea* _scroller;
    Form* _form = nullptr;
    QWidget* _caster = nullptr;
    QList<QWidget*> _needCharacter;
    std::size_t _index = 0;
    int _person = 0; ///< Whom the preview casts, which decides their tints and clips.
    std::optional<Shown> _shown;
    QTimer _following;
};

} // namespace throng::ui
