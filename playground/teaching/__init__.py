"""For teachers: the syllabus, exercises and hand-ins."""
