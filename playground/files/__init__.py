"""Reading and writing files: models, experiments, tables and curves."""
