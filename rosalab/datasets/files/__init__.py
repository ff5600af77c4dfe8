"""The user's own files. reading.py takes a table through each stage once:

rows (text.py, workbook.py) → the table among them (layout.py) → the target and the features
(columns.py) → numbers and labels (values.py) → X (indicators.py)
"""
