"""The theme, the styles and the script. The fonts are those that Gradio serves itself."""

from pathlib import Path

import gradio as gr

STATIC = Path(__file__).parents[1] / "static"


def styles() -> str:
    return _joined("*.css")


def script() -> str:
    return _joined("*.js")


def _joined(pattern: str) -> str:
    return "\n".join(file.read_text(encoding="utf-8") for file in sorted(STATIC.glob(pattern)))


def theme() -> gr.Theme:
    """Its colours are variables of base.css, which has a light and a dark set."""
    colours = {
        "body_background_fill": "var(--paper)",
        "body_text_color": "var(--ink)",
        "body_text_color_subdued": "var(--faint)",
        "background_fill_primary": "var(--card)",
        "background_fill_secondary": "var(--wash)",
        "border_color_primary": "var(--rule)",
        "block_background_fill": "transparent",
        "block_title_text_color": "var(--faint)",
        "block_info_text_color": "var(--faint)",
        "input_background_fill": "var(--card)",
        "input_border_color": "var(--rule)",
        "input_border_color_focus": "var(--accent)",
        "input_placeholder_color": "var(--faint)",
        "button_primary_background_fill": "var(--accent)",
        "button_primary_background_fill_hover": "var(--accent-strong)",
        "button_primary_border_color": "var(--accent)",
        "button_primary_border_color_hover": "var(--accent)",
        "button_primary_text_color": "var(--on-accent)",
        "button_secondary_background_fill": "var(--card)",
        "button_secondary_background_fill_hover": "var(--wash)",
        "button_secondary_border_color": "var(--rule)",
        "button_secondary_text_color": "var(--ink)",
    }
    # Gradio's semibold file lacks most letters, so the bold stands in for it.
    font = (gr.themes.LocalFont("IBM Plex Sans", (400, 700)), "system-ui", "sans-serif")
    base = gr.themes.Base(primary_hue="teal", secondary_hue="teal", neutral_hue="stone", font=font)
    return base.set(
        **colours,
        **{f"{name}_dark": colour for name, colour in colours.items()},
        color_accent="var(--accent)",
        block_border_width="0px",
        block_padding="0px",
        form_gap_width="12px",
        input_border_width="1px",
        input_radius="8px",
        button_border_width="1px",
        button_large_radius="8px",
        button_large_text_size="14px",
        button_large_text_weight="600",
    )
