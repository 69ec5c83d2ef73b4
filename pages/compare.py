"""Compare: score methods against reference boundaries, and find where and why they fail."""

from segviz import ui
from segviz.ui import compare

ui.begin_page(__file__)
compare.read_address()
ui.text_source("compare", "lecture")
options, document = compare.options_controls(), compare.scored_text()
compare.corrections_switch()
view = compare.view_control(document)
compare.VIEWS[view](document, options)
