"""The course as static files, each a whole page that needs no other."""

from segviz.site.course import Course, as_added, files, zipped

__all__ = ["Course", "as_added", "files", "zipped"]
