"""The chosen methods fitted to the current text, and set against its reference."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from segviz import ui
from segviz.core.document import Document
from segviz.core.levels import MAX_LEVELS, Levels
from segviz.errors import InputError
from segviz.evaluation.comparison import Comparison, mean_durations
from segviz.evaluation.corpus import only_prediction
from segviz.evaluation.predictions import Prediction, fitting
from segviz.evaluation.records import TRUE_LENGTHS
from segviz.figures.compare_tracks import AGAINST_REFERENCE, Wording, against_method
from segviz.topics import METHODS, Result, Settings, from_levels
from segviz.ui.compare import uploads
from segviz.ui.compare.options import Options, label_of

NOTHING_TO_COMPARE = "This text has no reference. Add a second method, or go to Edit reference."
SAMPLE_NOTE = "Samples are model-written: their scores illustrate, and measure nothing."
TRAINING_NOTE = (
    "The boundary cues were trained or tuned on the public corpora named in the manual, so scores "
    "on those texts flatter Guided and Semantic."
)


@dataclass(frozen=True)
class Study:
    """Results by method. If the text has no reference, the first result stands in for one."""

    document: Document
    options: Options
    results: dict[str, Result]
    reference: Levels
    wording: Wording
    predictions: dict[str, Prediction]

    @property
    def compared(self) -> list[str]:
        """The methods that are measured against the reference."""
        return list(self.results)[0 if self.document.reference else 1 :]

    def compare(
        self, label: str, prediction: Prediction, settings: Settings | None = None
    ) -> Comparison:
        """Set an answer against the reference. `settings` are its fit's, if segviz made it."""
        rules = self.options.unit, self.options.tolerance
        is_told = settings and settings.durations == mean_durations(self.reference)
        given = TRUE_LENGTHS if is_told and self.document.reference else ""
        return Comparison(
            self.document,
            label,
            self.reference,
            prediction.levels,
            *rules,
            prediction.scores,
            given,
        )

    def comparison(self, method: str) -> Comparison:
        if method in self.predictions:
            return self.compare(method, self.predictions[method])
        result = self.results[method]
        return self.compare(label_of(method), Prediction(result.levels), result.settings)

    def annotators(self) -> list[Comparison]:
        """Return each further reference against the text's own. A misfit is reported."""
        found: list[Comparison] = []
        for file in uploads.files("references") if self.document.reference else ():
            for entry in uploads.entries_for(self.document, file):
                if prediction := _fitting(file[0], entry.prediction, self.document):
                    found.append(self.compare(f"Annotator {len(found) + 2}", prediction))
        return found


def run_study(document: Document, options: Options) -> Study:
    """Fit each method. One that refuses the text is reported, and the others go on."""
    results = {}
    for method in options.methods:
        try:
            results[method] = ui.fitted(document, options.settings_for(document, method))
        except InputError as error:
            ui.show_error(error)
    predictions = {}
    for label, file in uploads.systems().items():
        entries = uploads.entries_for(document, file)
        if entries and (prediction := _fitting(label, only_prediction(entries), document)):
            predictions[label] = prediction
            results[label] = from_levels(document, prediction.levels)
    if not results and options.methods:
        raise InputError("There is nothing to compare until a method has run.")
    if not results:
        raise InputError("There is nothing to compare. Choose a method in the sidebar.")
    if reference := options.reference(document):
        return Study(document, options, results, reference, AGAINST_REFERENCE, predictions)
    first, result = next(iter(results.items()))
    wording = against_method(label_of(first))
    return Study(document, options, results, result.levels, wording, predictions)


def _fitting(label: str, found: Prediction | InputError, document: Document) -> Prediction | None:
    try:
        prediction = fitting(found, document)
    except InputError as error:
        ui.show_error(f"{label}: {error}")
        return None
    return replace(prediction, levels=prediction.levels[-MAX_LEVELS:])


def caveat(document: Document, options: Options, methods: Iterable[str]) -> str:
    """Return the reason, if there is one, not to trust this text's scores."""
    if ui.is_sample():
        return SAMPLE_NOTE
    return training_caveat(options, methods) if document.reference else ""


def training_caveat(options: Options, methods: Iterable[str]) -> str:
    own = (METHODS[name] for name in methods if name in METHODS)
    uses_cues = options.settings.cues and any("cues" in method.accepts for method in own)
    return TRAINING_NOTE if uses_cues else ""
