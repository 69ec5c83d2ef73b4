"""The best segmentation under tables of span scores. It knows nothing of what they mean."""
