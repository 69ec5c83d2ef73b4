import os
from functools import cache

import pytest
from hypothesis import HealthCheck, settings
from streamlit.components.v2 import manifest_scanner

# For the tests that import onnxruntime themselves.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

# Every AppTest would read the metadata of all installed packages again, for half of its time.
manifest_scanner.scan_component_manifests = cache(manifest_scanner.scan_component_manifests)

# Seeded and quick. No deadline, because the first call of a kernel compiles it.
settings.register_profile(
    "segviz",
    derandomize=True,
    max_examples=40,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("segviz")


@pytest.fixture(autouse=True, scope="session")
def few_fits_in_a_report():
    """Sixty fits for every report would add minutes. The app's own process still makes them all."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("segviz.export.recording.MOST_FITS", 12)
        yield
