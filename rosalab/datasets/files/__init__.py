"""The user's own files. reading.py takes a table through each stage once:

rows (text.py, workbook.py) → the table among them (layout.py) → the target and the features
(columns.py, or like.py for a test table) → numbers and labels (values.py) → X (indicators.py)

A table that names its own columns (typed.py) joins after the layout.
"""
