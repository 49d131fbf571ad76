"""The Python library: scikit-learn estimators over the same experiment and run as the page."""
