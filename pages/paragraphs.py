"""Paragraphs: a wall of text reflowed, with the reasons for every break."""

from segviz import ui
from segviz.paragraphs.model import shipped_model
from segviz.ui import paragraphs

ui.begin_page(__file__)
document = ui.text_source("paragraphs", "story")
paragraphs.collect_training()
choices, model = paragraphs.paragraph_controls(document)
analysis = paragraphs.with_corrections(paragraphs.analyse(document, model, choices))
paragraphs.headline(analysis, choices)
paragraphs.unsaved_models()
if choices.view != "train":
    paragraphs.training_progress()
if choices.view == "text":
    paragraphs.text_view(analysis, choices)
elif choices.view == "path":
    paragraphs.path_view(analysis, choices)
elif choices.view == "edit":
    ui.viewer(ui.current(), "breaks")
elif choices.view == "compare":
    rival = paragraphs.analyse(document, shipped_model(document.language, "svm"), choices)
    paragraphs.comparison_view(analysis, rival)
else:
    paragraphs.training_view(document)
