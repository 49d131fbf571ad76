"""Classes: where they are stored, what students report, and what the teacher sees."""
