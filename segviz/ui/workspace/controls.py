"""Controls for the topic settings that the viewer does not have."""

from collections.abc import Callable, Container
from dataclasses import dataclass
from functools import partial
from typing import Any

import streamlit as st

from segviz.controller.links import MAX_SEED
from segviz.controller.sliders import USUAL_ALPHA, alpha_slider
from segviz.core.document import Document
from segviz.topics import METHODS, Settings
from segviz.topics.scoring import embeddings
from segviz.ui.shell.widgets import synced
from segviz.ui.workspace.lengths import stepped_slider
from segviz.ui.workspace.source import language_control
from segviz.ui.workspace.texts import change_settings

_RARE_SETTINGS = {
    "min_length": "fewest sentences",
    "max_length": "most sentences",
    "max_words": "most words",
    "min_seconds": "fewest seconds",
    "stop_words": "stop words",
    "cues": "boundary cues",
    "at_paragraphs": "cuts at paragraph breaks",
    "own_count": "greedy methods' count",
    "start": "first boundaries",
    "exact": "search",
    "seed": "seed",
}


@dataclass(frozen=True)
class Target:
    """The settings that the controls show. They are the current text's, unless told otherwise.

    Attributes:
        document: Decides the sliders' ranges, and which controls apply.
        change: Takes new values for some of the settings.
    """

    document: Document
    settings: Settings
    change: Callable[..., None] = change_settings
    language_control: Callable[[], None] = language_control

    def bound(
        self, name: str, value: Any, convert: Callable[[Any], Any] = lambda v: v
    ) -> dict[str, Any]:
        """Return the arguments of a widget that shows `value` and sets the setting `name`."""
        return synced(f"settings.{name}", value, lambda new: self.change(**{name: convert(new)}))


def explore_controls(document: Document, settings: Settings) -> None:
    target = Target(document, settings)
    _method(target)
    _rare_settings(target, METHODS[settings.method].accepts)


def row_controls(target: Target, method: str) -> None:
    """Draw one method's settings on Compare, which has its own controls for the lengths."""
    accepted = METHODS[method].accepts
    if "alpha" in accepted:
        _alpha(target)
    with st.expander("More settings"):
        _rare_settings(target, accepted)
    if changed := rare_changes(target.settings):
        st.caption(f"Changed in More settings: {', '.join(changed)}.")


def rare_changes(settings: Settings) -> list[str]:
    """A link or a saved analysis can change a setting that is folded out of sight."""
    now, usual = vars(settings), vars(Settings())
    return [label for name, label in _RARE_SETTINGS.items() if now[name] != usual[name]]


def _method(target: Target) -> None:
    settings = target.settings
    st.selectbox(
        "Method",
        list(METHODS),
        format_func=lambda name: METHODS[name].label,
        help="\n\n".join(f"**{method.label}**: {method.summary}" for method in METHODS.values()),
        **target.bound("method", settings.method),
    )
    if "embedding_model" in METHODS[settings.method].accepts:
        models: dict[Any, str] = {None: "Choose by language", **embeddings.MODELS}
        models.setdefault(settings.embedding_model, "Not offered here")
        _choice("Embedding model", "embedding_model", target, models)


def _alpha(target: Target) -> None:
    modes = {"own": "Usual", "auto": "Auto", "learn": "Learn", "fixed": "Set"}
    alpha = "own" if target.settings.alpha is None else target.settings.alpha
    st.segmented_control(
        "Word smoothing (α)",
        list(modes),
        format_func=modes.__getitem__,
        required=True,
        width="stretch",
        help="A small α expects each topic to repeat a few words, so repetition counts for "
        "more. A large α makes all passages look alike, and the lengths decide. **Auto** scales "
        "it to the text. **Learn** fits it as the paper does, which can erase every boundary "
        "of a short text. **Set** gives you a slider.",
        **target.bound(
            "alpha",
            alpha if isinstance(alpha, str) else "fixed",
            lambda mode: {"own": None, "fixed": USUAL_ALPHA}.get(mode, mode),
        ),
    )
    if not isinstance(alpha, str):
        slider = alpha_slider(alpha)
        stepped_slider("Value of α", "settings.value", slider, lambda a: target.change(alpha=a))


def _rare_settings(target: Target, accepted: Container[str]) -> None:
    settings = target.settings
    _limits(target, accepted)
    target.language_control()
    st.text_input(
        "Extra stop words",
        placeholder="um, okay, figure",
        help="Words for the models to ignore, separated by commas or spaces.",
        **target.bound(
            "stop_words",
            ", ".join(settings.stop_words),
            lambda text: tuple(text.replace(",", " ").split()),
        ),
    )
    if "cues" in accepted:
        st.toggle(
            "Use boundary cues",
            help="Adds a score, learned from labelled texts, for openings such as “Next” or "
            "“So”, and for questions, pauses and speakers.",
            **target.bound("cues", bool(settings.cues)),
        )
    if "at_paragraphs" in accepted and target.document.paragraphs:
        choices = {None: "If there are enough", True: "Always", False: "Never"}
        _choice("Cut only at paragraph breaks", "at_paragraphs", target, choices)
    if "own_count" in accepted:
        st.toggle(
            "Greedy methods choose their own count",
            **target.bound("own_count", settings.own_count),
        )
    _search_settings(target, accepted)
    st.button(
        "Reset all settings",
        on_click=partial(target.change, **vars(Settings())),
        disabled=settings == Settings(),
        help="Also lets segviz choose the levels and lengths again.",
    )


def _limits(target: Target, accepted: Container[str]) -> None:
    def limit(name: str, label: str, least: float, applies: bool = True, **options: Any) -> None:
        value = getattr(target.settings, name)
        # One that is set stays in reach even where it is refused, since clearing it is the cure.
        if value is not None or (applies and name in accepted):
            st.number_input(
                label,
                min_value=least,
                value=None,
                placeholder="No limit",
                help="Holds for every section of the finest level. Empty the box to lift it.",
                **options,
                **target.bound(name, value),
            )

    limit("min_length", "Fewest sentences in a section", 1)
    limit("max_length", "Most sentences in a section", 1)
    limit("max_words", "Most words in a section", 1, step=50)
    is_timed = target.document.times is not None
    limit("min_seconds", "Fewest seconds in a section", 0.0, is_timed, step=10.0, format="%g")


def _search_settings(target: Target, accepted: Container[str]) -> None:
    if "start" in accepted:
        starts = {None: "The method's own", "equal": "Equal widths", "random": "Random"}
        _choice("First boundaries", "start", target, starts)
    if "exact" in accepted:
        searches = {None: "Exact if short enough", True: "Exact", False: "Approximate (pruned)"}
        _choice("Search", "exact", target, searches)
    if "seed" in accepted:
        seed = target.bound("seed", min(target.settings.seed, MAX_SEED))
        st.number_input("Random seed", min_value=0, max_value=MAX_SEED, **seed)


def _choice(label: str, name: str, target: Target, names: dict[Any, str]) -> None:
    """Draw a selectbox over names, since Streamlit takes a value of None for no choice."""
    values = {text: value for value, text in names.items()}
    chosen = names[getattr(target.settings, name)]
    st.selectbox(label, list(values), **target.bound(name, chosen, values.__getitem__))
