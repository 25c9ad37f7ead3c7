"""These tests need the wheel installed, and a network with no way out. `conformance/run wheel` gives them both."""

pytest_plugins = ["pytester"]
