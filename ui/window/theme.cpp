#include "ui/widgets/widgets.h"
#include "ui/window/menus.h"

#include <QApplication>
#include <QPainter>
#include <QProxyStyle>
#include <QStyleOption>
#include <QToolTip>

namespace throng::ui {
namespace {

/// Fusion, with the accent colour on what is switched on, and with marks that show on a dark palette.
class Style : public QProxyStyle {
public:
    Style() : QProxyStyle("Fusion") {}

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override {
        const QRectF inside = QRectF(option->rect).adjusted(0.5, 0.5, -0.5, -0.5);
        painter->save();
        if (element == PE_PanelButtonTool) {
            // A button that stands out from its bar is one that the user is meant to find first.
            const bool isAccented =
                option->state.testFlag(State_On) || !option->state.testFlag(State_AutoRaise);
            const double depth = option->state.testFlag(State_Sunken)      ? 0.16
                                 : option->state.testFlag(State_MouseOver) ? 0.08
                                                                           : 0;
            painter->setRenderHint(QPainter::Antialiasing);
            painter->setPen(isAccented ? QPen(faded(colours().accent, 0.6)) : QPen(Qt::NoPen));
            painter->setBrush(isAccented ? faded(colours().accent, 0.16 + depth)
                                         : faded(colours().ink, depth));
            painter->drawRoundedRect(inside, 4, 4);
        } else if (element != PE_IndicatorDockWidgetResizeHandle) {
            QProxyStyle::drawPrimitive(element, option, painter, widget);
        }
        if (element == PE_IndicatorCheckBox) {
            painter->setPen(faded(colours().ink, 0.35));
            painter->setBrush(Qt::NoBrush);
            painter->drawRect(inside);
        }
        painter->restore();
    }

    void drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                     const QWidget* widget) const override {
        painter->save();
        if (element == CE_DockWidgetTitle) {
            painter->fillRect(option->rect, faded(colours().ink, 0.06));
            painter->setFont(bolder(painter->font()));
        }
        QProxyStyle::drawControl(element, option, painter, widget);
        painter->restore();
    }

    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* result) const override {
        // Lists drop down and scroll, however long they are, and buttons show no icons of another look.
        if (hint == SH_ComboBox_Popup || hint == SH_DialogButtonBox_ButtonsHaveIcons)
            return 0;
        return QProxyStyle::styleHint(hint, option, widget, result);
    }

    int pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const override {
        // Four panels' names fit below one.
        return metric == PM_TabBarTabHSpace ? 12 : QProxyStyle::pixelMetric(metric, option, widget);
    }

    QIcon standardIcon(StandardPixmap icon, const QStyleOption* option,
                       const QWidget* widget) const override {
        if (icon == SP_TitleBarCloseButton || icon == SP_DockWidgetCloseButton ||
            icon == SP_LineEditClearButton)
            return iconNamed("remove");
        if (icon == SP_ToolBarHorizontalExtensionButton)
            return iconNamed("down");
        if (icon == SP_MessageBoxWarning)
            return iconNamed("problem");
        return icon == SP_TitleBarNormalButton ? iconNamed("float")
                                               : QProxyStyle::standardIcon(icon, option, widget);
    }
};

QPalette paletteFor(bool isDark) {
    const Colours& look = isDark ? darkColours() : lightColours();
    const QColor window = isDark ? 0x2d3138 : 0xf1f2f4;
    const QColor base = isDark ? 0x22252b : 0xffffff;
    QPalette palette(isDark ? QColor(0x383d46) : QColor(0xf4f5f7), window);
    for (const auto role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, look.ink);
        palette.setColor(QPalette::Disabled, role, isDark ? 0x808792 : 0x9298a2);
    }
    palette.setColor(QPalette::Base, base);
    palette.setColor(QPalette::AlternateBase, window);
    palette.setColor(QPalette::ToolTipBase, base);
    palette.setColor(QPalette::PlaceholderText, look.standing);
    palette.setColor(QPalette::Highlight, isDark ? QColor(0x3569c9) : look.accent);
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::Link, look.accent);
    return palette;
}

} // namespace

void applyTheme(Theme theme) {
    // Qt 6.4 tells the desktop's choice only by the palette that the application starts with.
    static const bool systemIsDark = [] {
        const bool isDark = &colours() == &darkColours();
        QApplication::setStyle(new Style);
        return isDark;
    }();
    const QPalette palette = paletteFor(theme == Theme::System ? systemIsDark : theme == Theme::Dark);
    QApplication::setPalette(palette);
    QToolTip::setPalette(palette);
}

} // namespace throng::ui
