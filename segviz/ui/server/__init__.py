"""The web server: who may come in, whose texts they get, and the viewer's channel."""
