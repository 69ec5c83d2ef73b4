"""The sidebar's controls for the topic settings."""

from collections.abc import Callable, Container
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from segviz.core.document import Document
from segviz.topics import METHODS, Settings
from segviz.topics.scoring import embeddings
from segviz.topics.settings import ALPHA_RANGE
from segviz.ui.dials import dial
from segviz.ui.shell.widgets import synced
from segviz.ui.workspace.lengths import headings_control, length_controls
from segviz.ui.workspace.settings import MAX_SEED, change_settings, current_settings
from segviz.ui.workspace.source import language_control

# Alpha matters by ratio, so its slider steps through round numbers on a log scale.
_ALPHAS = [float(f"{digit}e{power}") for power in range(-4, 3) for digit in (1, 2, 3, 5, 7)]
_FIRST_FIXED_ALPHA = 0.1
_RARE_SETTINGS = {
    "min_length": "fewest sentences",
    "max_length": "most sentences",
    "min_seconds": "fewest seconds",
    "stop_words": "stop words",
    "cues": "boundary cues",
    "at_paragraphs": "cuts at paragraph breaks",
    "own_count": "greedy methods' count",
    "start": "first boundaries",
    "exact": "search",
    "seed": "seed",
}


def topic_controls(document: Document, *, method: bool = True, lengths: bool = True) -> Settings:
    """Draw the topic settings in the sidebar, and return them.

    Args:
        document: The text that they are for.
        method: Whether to offer the method. A page that runs several chooses them itself, and
            scores them against the headings, so it is not offered to keep those either.
        lengths: Whether to offer the levels and their lengths.
    """
    settings = current_settings()
    with st.sidebar.container():
        if method:
            _method(settings)
        if lengths:
            length_controls(
                document, settings if method else replace(settings, keep_headings=False)
            )
        if method:
            headings_control(document, settings)
        if not method:
            _alpha(settings, own_way="own")
        elif "alpha" in METHODS[settings.method].accepts:
            _alpha(settings, own_way=str(METHODS[settings.method].default_alpha))
        with st.expander("More settings"):
            _rare_settings(document, settings, all_methods=not method)
        _note_rare_changes(settings)
    return settings


def _note_rare_changes(settings: Settings) -> None:
    """A link or a saved analysis can change a setting that is folded out of sight."""
    now, usual = vars(settings), vars(Settings())
    if changed := [label for name, label in _RARE_SETTINGS.items() if now[name] != usual[name]]:
        st.caption(f"Changed in More settings: {', '.join(changed)}.")


def _bound(name: str, value: Any, convert: Callable[[Any], Any] = lambda v: v) -> dict[str, Any]:
    """Return the arguments of a widget that shows `value` and sets the setting `name`."""
    return synced(f"settings.{name}", value, lambda new: change_settings(**{name: convert(new)}))


def _method(settings: Settings) -> None:
    st.selectbox(
        "Method",
        list(METHODS),
        format_func=lambda name: METHODS[name].label,
        help="\n\n".join(f"**{method.label}**: {method.summary}" for method in METHODS.values()),
        **_bound("method", settings.method),
    )
    if "embedding_model" in METHODS[settings.method].accepts:
        models: dict[Any, str] = {None: "Choose by language", **embeddings.MODELS}
        models.setdefault(settings.embedding_model, "Not offered here")
        _choice("Embedding model", "embedding_model", settings, models)


def _alpha(settings: Settings, own_way: str) -> None:
    """`own_way` is the mode that an alpha of None stands for; "own" if it differs by method."""
    modes = {"own": "Usual"} if own_way == "own" else {}
    modes |= {"auto": "Auto", "learn": "Learn", "fixed": "Set"}
    alpha = own_way if settings.alpha is None else settings.alpha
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
        **_bound(
            "alpha",
            alpha if isinstance(alpha, str) else "fixed",
            lambda mode: {own_way: None, "fixed": _FIRST_FIXED_ALPHA}.get(mode, mode),
        ),
    )
    if not isinstance(alpha, str):
        dial(
            "alpha_value",
            "Value of α",
            sorted({value for value in _ALPHAS if value <= ALPHA_RANGE[1]} | {alpha}),
            alpha,
            lambda value: {"alpha": value},
            None,
            lambda value: f"{value:g}",
            label_visibility="collapsed",
        )


def _rare_settings(document: Document, settings: Settings, all_methods: bool) -> None:
    accepted = vars(settings).keys() if all_methods else METHODS[settings.method].accepts
    _limits(document, settings, accepted)
    language_control()
    st.text_input(
        "Extra stop words",
        placeholder="um, okay, figure",
        help="Words for the models to ignore, separated by commas or spaces.",
        **_bound(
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
            **_bound("cues", bool(settings.cues)),
        )
    if "at_paragraphs" in accepted and document.paragraphs:
        choices = {None: "If there are enough", True: "Always", False: "Never"}
        _choice("Cut only at paragraph breaks", "at_paragraphs", settings, choices)
    if "own_count" in accepted:
        st.toggle(
            "Greedy methods choose their own count",
            **_bound("own_count", settings.own_count),
        )
    _search_settings(settings, accepted)
    st.button(
        "Reset all settings",
        on_click=partial(change_settings, **vars(Settings())),
        disabled=settings == Settings(),
        help="Also lets segviz choose the levels and lengths again.",
    )


def _limits(document: Document, settings: Settings, accepted: Container[str]) -> None:
    def limit(name: str, label: str, least: float, applies: bool = True, **options: Any) -> None:
        value = getattr(settings, name)
        # One that is set stays in reach even where it is refused, since clearing it is the cure.
        if value is not None or (applies and name in accepted):
            st.number_input(
                label,
                min_value=least,
                value=None,
                placeholder="No limit",
                help="Holds for every section of the finest level. Empty the box to lift it.",
                **options,
                **_bound(name, value),
            )

    limit("min_length", "Fewest sentences in a section", 1)
    limit("max_length", "Most sentences in a section", 1)
    is_timed = document.times is not None
    limit("min_seconds", "Fewest seconds in a section", 0.0, is_timed, step=10.0, format="%g")


def _search_settings(settings: Settings, accepted: Container[str]) -> None:
    if "start" in accepted:
        starts = {None: "The method's own", "equal": "Equal widths", "random": "Random"}
        _choice("First boundaries", "start", settings, starts)
    if "exact" in accepted:
        searches = {None: "Exact if short enough", True: "Exact", False: "Approximate (pruned)"}
        _choice("Search", "exact", settings, searches)
    if "seed" in accepted:
        seed = _bound("seed", min(settings.seed, MAX_SEED))
        st.number_input("Random seed", min_value=0, max_value=MAX_SEED, **seed)


def _choice(label: str, name: str, settings: Settings, names: dict[Any, str]) -> None:
    """Draw a selectbox over names, since Streamlit takes a value of None for no choice."""
    values = {text: value for value, text in names.items()}
    st.selectbox(
        label, list(values), **_bound(name, names[getattr(settings, name)], values.__getitem__)
    )
