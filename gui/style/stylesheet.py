"""The theme as a Qt palette and stylesheet."""

from PySide6.QtGui import QColor, QPalette

from gui.style.theme import Theme, mix


def palette(theme: Theme) -> QPalette:
    c, role = theme.colours, QPalette.ColorRole
    result = QPalette(QColor(c.card), QColor(c.card))
    for roles, colour in (
        ((role.WindowText, role.Text, role.ButtonText, role.ToolTipText), c.ink),
        ((role.Base, role.ToolTipBase, role.HighlightedText), c.card),
        ((role.AlternateBase,), c.desk),
        ((role.Highlight, role.Link, role.Accent), c.focus),
        ((role.PlaceholderText,), c.muted),
    ):
        for each in roles:
            result.setColor(each, QColor(colour))
    for each in (role.WindowText, role.Text, role.ButtonText):
        result.setColor(QPalette.ColorGroup.Disabled, each, QColor(c.faint))
    return result


def stylesheet(theme: Theme) -> str:
    """Widgets pick a variant with their `role` property."""
    c, px = theme.colours, theme.px
    body, small = theme.font().pixelSize(), theme.font("small").pixelSize()
    edge, focused = max(1, px(0.8)), theme.tint(c.focus, 0.1).name()
    return f"""
    QWidget {{ font-family: "{theme.font().family()}"; font-size: {body}px; color: {c.ink}; }}
    QWidget:disabled {{ color: {c.faint}; }}
    QDialog {{ background: {c.card}; }}
    [role="desk"] {{ background: {c.card if theme.presenting else c.desk}; }}
    [role="bar"] {{ background: {c.card}; border-bottom: 1px solid {c.line}; }}
    [role="card"] {{
        background: {c.card}; border-radius: {px(9)}px;
        border: 1px solid {c.card if theme.presenting else c.line};
    }}
    [role="popup"] {{ background: {c.card}; border: {edge}px solid {c.faint}; }}
    [role="notice"] {{
        background: {c.card}; border: {edge}px solid {c.faint}; border-radius: {px(8)}px;
    }}
    [role="well"] {{ background: {c.well}; border-radius: {px(7)}px; }}
    [role="rule"] {{ background: {c.line}; min-height: 1px; max-height: 1px; }}
    QLabel[role="title"] {{ font-weight: 600; }}
    QLabel[role="brand"] {{ font-weight: 600; font-size: {px(17)}px; }}
    QLabel[role="note"] {{ color: {c.muted}; font-size: {small}px; }}
    QLabel[role="error"] {{ color: {c.wrong}; font-size: {small}px; }}

    QPushButton {{
        background: {c.card}; border: {edge}px solid {c.line}; border-radius: {px(7)}px;
        padding: {px(5)}px {px(11)}px; outline: none;
    }}
    QPushButton:hover, QPushButton:checked {{ background: {c.well}; }}
    QPushButton:pressed {{ background: {c.line}; }}
    QPushButton::menu-indicator {{ image: none; width: 0; }}
    QPushButton[role="primary"] {{
        background: {c.ink}; color: {c.card}; border-color: {c.ink}; font-weight: 600;
    }}
    QPushButton[role="primary"]:hover {{ background: {mix(c.ink, c.card, 0.18).name()}; }}
    QPushButton[role="primary"]:disabled {{ background: {c.faint}; border-color: {c.faint}; }}
    QPushButton[role="quiet"], QPushButton[role="segment"], QPushButton[role="row"],
    QPushButton[role="heading"] {{ background: transparent; border-color: transparent; }}
    QPushButton[role="quiet"], QPushButton[role="segment"] {{
        color: {c.muted}; font-size: {max(small, px(13))}px; padding: {px(3)}px {px(7)}px;
        border-radius: {px(5)}px;
    }}
    QPushButton[role="heading"] {{ font-weight: 600; padding: {px(3)}px 0; text-align: left; }}
    QPushButton[role="row"] {{ text-align: left; padding: {px(5)}px {px(7)}px; }}
    QPushButton[role="quiet"]:hover, QPushButton[role="quiet"]:checked,
    QPushButton[role="row"]:checked {{ background: {c.well}; color: {c.ink}; }}
    QPushButton[role="row"]:checked {{ font-weight: 600; }}
    QPushButton[role="row"]:hover:!checked {{ background: {mix(c.card, c.well, 0.5).name()}; }}
    QPushButton[role="segment"]:hover {{ color: {c.ink}; }}
    QPushButton[role="segment"]:checked {{
        background: {c.card}; color: {c.ink}; border-color: {c.line};
    }}
    QPushButton[role="quiet"]:disabled, QPushButton[role="segment"]:disabled {{ color: {c.faint}; }}
    QPushButton:focus, QPushButton[role]:focus, QPushButton[role]:checked:focus {{
        border-color: {c.focus}; background: {focused};
    }}
    QPushButton[role="primary"]:focus {{ background: {c.focus}; }}

    QLineEdit, QPlainTextEdit {{
        background: {c.card}; border: {edge}px solid {c.line}; border-radius: {px(5)}px;
        padding: {px(3)}px {px(5)}px; selection-background-color: {c.focus};
        selection-color: {c.card};
    }}
    QLineEdit[role="value"] {{
        background: transparent; border-color: transparent; font-weight: 600; padding: 0;
    }}
    QLineEdit[role="value"]:hover {{ border-color: {c.line}; }}
    QLineEdit:focus, QLineEdit[role]:focus, QPlainTextEdit:focus {{ border-color: {c.focus}; }}
    QCheckBox {{
        spacing: {px(7)}px; outline: none; border: {edge}px solid transparent;
        border-radius: {px(5)}px; background: {c.card};
    }}
    QCheckBox::indicator:unchecked {{ border: {edge}px solid {c.muted}; border-radius: {px(3)}px; }}
    QCheckBox:focus {{ border-color: {c.focus}; background: {focused}; }}
    QCheckBox::indicator {{ width: {px(15)}px; height: {px(15)}px; }}

    QMenu {{ background: {c.card}; border: 1px solid {c.faint}; padding: {px(4)}px; }}
    QMenu::item {{ padding: {px(4)}px {px(18)}px {px(4)}px {px(10)}px; border-radius: {px(5)}px; }}
    QMenu::item:selected {{ background: {c.well}; }}
    QMenu::item:disabled {{ color: {c.faint}; }}
    QMenu::separator {{ height: 1px; background: {c.line}; margin: {px(4)}px {px(6)}px; }}
    QToolTip {{
        background: {c.card}; color: {c.ink}; border: 1px solid {c.faint}; padding: {px(4)}px;
        font-family: "{theme.font().family()}"; font-size: {max(small, px(13))}px;
    }}
    QScrollArea, QScrollArea > QWidget, QScrollArea > QWidget > QWidget {{
        background: transparent; border: none;
    }}
    QScrollArea > [role="ring"] {{ border: {edge}px solid {c.focus}; border-radius: {px(5)}px; }}
    QScrollBar {{ background: transparent; }}
    QScrollBar:vertical {{ width: {px(8)}px; }}
    QScrollBar:horizontal {{ height: {px(8)}px; }}
    QScrollBar::handle {{
        background: {c.faint}; border-radius: {px(3)}px; margin: 1px;
        min-height: {px(24)}px; min-width: {px(6)}px;
    }}
    QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
    QScrollBar::add-page, QScrollBar::sub-page {{ background: transparent; }}
    """
