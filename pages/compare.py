"""Compare: score methods against reference boundaries, and find where and why they fail."""

from segviz import ui
from segviz.ui import compare

ui.begin_page(__file__)
compare.read_address()
document = ui.text_source("compare", "lecture")
options = compare.options_controls(document)
view = compare.view_control(document)
compare.VIEWS[view](document, options)
