"""The user's own files: text.py or workbook.py gives rows, layout.py finds the table among them,
and columns.py makes numbers of it. A MATLAB file holds numbers already."""
