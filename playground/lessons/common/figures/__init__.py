"""Numbers in, Plotly figures out.

A figure here is Plotly's own JSON, as plain dictionaries. `plotly.graph_objects` would check each
property on every redraw, holding the interpreter lock while it did; the tests do that once instead.
"""
